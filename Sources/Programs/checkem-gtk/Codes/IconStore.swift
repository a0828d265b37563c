import Accounts
import Formats
import Icons
import Import
import Platform
import Support
import Toolkit
import Vault

/// Loads each site's icon once, and fetches more when the user asks.
@MainActor
final class IconStore {
    private let ui: WindowContext
    private let library: IconLibrary
    private var loaded: [[String]: IconTile.Content] = [:]
    private let previews: IconPreviews
    /// The pictures that the helper has been given, whatever came of it.
    private var previewed: Set<IconHash> = []
    private var complainedOf: Set<String> = []

    /// One thread, so that a screenful of new icons does not start as many programs at once.
    private let previewer: Threads

    init(_ ui: WindowContext) throws(Failure) {
        previewer = try Threads(name: "previews")
        self.ui = ui
        library = IconLibrary(ui.model.locations)
        previews = IconPreviews(ui.model.locations)
        // Files may have come while the window was away, by hand or by "checkem icons fetch".
        ui.window.onActivation { [unowned self] in forget() }
    }

    func icon(for account: Account) -> IconTile.Content {
        let key = [
            account.issuer, account.issuer.isEmpty ? account.name : "", account.details.icon?.hex ?? "",
        ]
        if let known = loaded[key] { return known }
        let site = Site(issuer: account.issuer, name: account.name)
        var icon = IconTile.Content.initial(site.initial)
        let path =
            preview(of: account) ?? library.file(for: site)
            ?? ui.application.iconFile(
                named: site.themeNames, size: IconTile.size * ui.window.scale)
        if let path {
            do {
                icon = .picture(try texture(at: path))
            } catch {
                if complainedOf.insert(path).inserted {
                    ui.toasts.show(
                        "Cannot show \(Files.name(of: path).printable)",
                        button: ("_Why", { [ui] in ui.report("Cannot Show an Icon", error) }))
                }
            }
        }
        loaded[key] = icon
        return icon
    }

    /// Nil if it has no picture of its own, or while its preview is being made.
    private func preview(of account: Account) -> String? {
        guard let hash = account.details.icon else { return nil }
        if let file = previews.file(for: hash) { return file }
        let pictures = ui.model.context.pictures
        guard pictures.has(hash), previewed.insert(hash).inserted else { return nil }
        previewer.run { [previews] in
            try previews.make(for: hash, from: pictures.path(of: hash))
        } then: { [self] result in
            switch result {
            case .success:
                loaded = loaded.filter { !$0.key.contains(hash.hex) }
                ui.model.announce(.icons)
            case .failure(let error):
                ui.toasts.show(
                    "Cannot show the icon of \(account.title)",
                    button: ("_Why", { [ui] in ui.report("Cannot Show an Icon", error) }))
            }
        }
        return nil
    }

    func importPack() {
        ui.window.chooseFiles(title: "Import an Icon Pack") { [self] paths in
            for path in paths {
                ui.change(failing: "Cannot Import the Icon Pack") {
                    try IconPack(zip: Files.read(path, limit: Limits.importBytes)).apply(
                        in: $0, replacing: false)
                } then: { [self] outcome in
                    // An account that had the hash and lacked the picture has not changed, but its icon has.
                    forget()
                    ui.toasts.show("Gave \(outcome.given.count.counted("account")) an icon")
                    outcome.faults.first.map { ui.report("Cannot Import Every Icon", $0) }
                }
            }
        }
    }

    private func texture(at path: String) throws(Failure) -> Texture {
        try Texture(file: path, size: IconTile.size * ui.window.scale)
    }

    func offerFetch() {
        guard ui.model.isKeyringOpen else {
            ui.toasts.show("Unlock the keyring first")
            return
        }
        // With a mistake in the file, the service in effect may not be the one that the user chose.
        if let fault = ui.model.loadedConfig.fault, ui.model.loadedConfig.unread.contains(.icons) {
            return ui.report("Cannot Fetch Icons", fault)
        }
        let fetcher = IconFetcher(url: ui.model.config.iconURL, library: library)
        let domains = fetcher.domains(for: ui.model.accounts)
        guard !domains.isEmpty else {
            ui.toasts.show("There are no icons left to fetch")
            return
        }
        let list = Label(domains.joined(separator: ", "), .wrap, centred: true).limited(toCharacters: 30)
        Alert(
            "Fetch Site Icons?", fetcher.privacyWarning(for: domains), over: ui.window,
            extra: Scroller(list.styled("dim-label"), fitting: 160), dismiss: "_Cancel"
        ).offering("_Fetch") { [self] in fetch(domains, with: fetcher) }.present()
    }

    private func fetch(_ domains: [String], with fetcher: IconFetcher) {
        let sheet = WaitingSheet(
            "Site Icons", "Fetching…", icon: "folder-download-symbolic", over: ui.window)
        inBackground {
            var outcomes: [IconFetcher.Outcome] = []
            try fetcher.fetch(domains) { _, outcome in
                outcomes.append(outcome)
                MainLoop.post { [done = outcomes.count] in sheet.show(Double(done) / Double(domains.count)) }
                return !sheet.cancellation.isRequested
            }
            return outcomes
        } then: { [self] result in
            sheet.close()
            forget()
            do {
                let outcomes = try result.get()
                ui.toasts.show(
                    "Found \(outcomes.count { $0 == .fetched }) of \(domains.count.counted("icon"))")
                for case .failed(let failure) in outcomes { throw failure }
            } catch {
                ui.report("Cannot Fetch Every Icon", error)
            }
        }
    }

    private func forget() {
        guard !loaded.isEmpty else { return }
        loaded = [:]
        ui.model.announce(.icons)
    }
}
