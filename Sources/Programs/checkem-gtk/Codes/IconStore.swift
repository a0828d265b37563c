import Icons
import OTP
import Platform
import Support
import Toolkit

/// Loads each site's icon once, and fetches more when the user asks.
@MainActor
final class IconStore {
    private let context: WindowContext
    private let library: IconLibrary
    private var loaded: [[String]: IconTile.Content] = [:]
    private var complainedOf: Set<String> = []

    init(_ context: WindowContext) {
        self.context = context
        library = IconLibrary(themes: IconThemes(preferring: context.application.iconThemeName))
        // Files may have come while the window was away, by hand or by "checkem icons fetch".
        context.window.onActivation { [unowned self] in forget() }
    }

    func icon(for account: Account) -> IconTile.Content {
        let key = [account.issuer, account.issuer.isEmpty ? account.name : ""]
        if let known = loaded[key] { return known }
        let site = Site(issuer: account.issuer, name: account.name)
        var icon = IconTile.Content.initial(site.initial)
        if case .file(let path) = library.icon(for: site) {
            do {
                icon = .picture(try texture(at: path))
            } catch {
                if complainedOf.insert(path).inserted {
                    context.toasts.show(
                        "Cannot show \(Files.name(of: path).printable)",
                        button: ("_Why", { [context] in context.report("Cannot Show an Icon", error) }))
                }
            }
        }
        loaded[key] = icon
        return icon
    }

    private func texture(at path: String) throws(Failure) -> Texture {
        try Texture(file: path, size: IconTile.size * context.window.scale)
    }

    func offerFetch() {
        guard context.model.isKeyringOpen else {
            context.toasts.show("Unlock the keyring first")
            return
        }
        // With a mistake in the file, the service in effect may not be the one that the user chose.
        if let problem = context.model.configProblem { return context.report("Cannot Fetch Icons", problem) }
        let fetcher = IconFetcher(url: context.model.config.iconURL, library: library)
        let domains = fetcher.domains(for: context.model.accounts)
        guard !domains.isEmpty else {
            context.toasts.show("There are no icons left to fetch")
            return
        }
        let list = Label(domains.joined(separator: ", "), .wrap, centred: true).limited(toCharacters: 30)
        Alert(
            "Fetch Site Icons?", fetcher.privacyWarning(for: domains), over: context.window,
            extra: Scroller(list.styled("dim-label"), fitting: 160), dismiss: "_Cancel"
        ).offering("_Fetch") { [self] in fetch(domains, with: fetcher) }.present()
    }

    private func fetch(_ domains: [String], with fetcher: IconFetcher) {
        let sheet = WaitingSheet(
            "Site Icons", "Fetching…", icon: "folder-download-symbolic", over: context.window)
        inBackground {
            var outcomes: [IconFetcher.Outcome] = []
            try fetcher.fetch(domains) { _, outcome in
                outcomes.append(outcome)
                MainLoop.post { [done = outcomes.count] in sheet.show(done: done, of: domains.count) }
                return !sheet.cancellation.isRequested
            }
            return outcomes
        } then: { [self] result in
            sheet.close()
            forget()
            do {
                let outcomes = try result.get()
                context.toasts.show(
                    "Found \(outcomes.count { $0 == .fetched }) of \(domains.count.counted("icon"))")
                for case .failed(let failure) in outcomes { throw failure }
            } catch {
                context.report("Cannot Fetch Every Icon", error)
            }
        }
    }

    private func forget() {
        guard !loaded.isEmpty else { return }
        loaded = [:]
        context.model.announce(.icons)
    }
}
