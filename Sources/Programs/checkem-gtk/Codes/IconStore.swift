import Access
import Config
import Context
import Formats
import Icons
import Import
import Names
import OpenVault
import Platform
import Support
import Toolkit
import Wording

/// Loads each account's icon once, and fetches more when the user asks.
@MainActor
final class IconStore {
    private let ui: WindowContext
    /// The pictures whose previews have been tried, so that none is tried twice.
    private var previewed: Set<[String]> = []
    private var complainedOf: Set<String> = []

    /// One thread, so that a screenful of new icons does not start as many programs at once.
    private let previewer: Threads

    init(_ ui: WindowContext) throws(Failure) {
        previewer = try Threads(name: "previews")
        self.ui = ui
        // Files may have come while the window was away, by hand or by "checkem icons fetch".
        ui.window.onActivation { [unowned self] in reload() }
    }

    func icon(for account: AccountInfo) -> Avatar.Content {
        let key = Self.key(of: account)
        if let known = ui.model.session?.icons[key] { return known }
        var icon = Avatar.Content.initial(of: account.site)
        do {
            if let bytes = try picture(of: account) { icon = .picture(try Texture(bytes: bytes, size: size)) }
        } catch { complain(error, of: account) }
        ui.model.session?.icons[key] = icon
        return icon
    }

    func reload() {
        guard ui.model.session?.icons.isEmpty == false else { return }
        ui.model.session?.icons = [:]
        ui.model.announce(.icons)
    }

    private var size: Int32 { Avatar.size * ui.window.scale }

    private static func key(of account: AccountInfo) -> [String] {
        [account.id, account.site.title, account.icon ?? ""]
    }

    private func picture(of account: AccountInfo) throws -> [UInt8]? {
        guard let vault = ui.model.vault else { return nil }
        if try vault.lacksPreview(of: account), previewed.insert(Self.key(of: account)).inserted {
            makePreview(of: account, in: vault)
        }
        if let picture = try vault.picture(of: account) { return picture }
        guard let path = ui.application.iconFile(named: account.site.themeNames, size: size) else {
            return nil
        }
        return try Files.read(path, limit: Limits.importBytes)
    }

    private func complain(_ error: any Error, of account: AccountInfo) {
        guard !(error is KeyringUnavailable), complainedOf.insert(account.id).inserted else { return }
        ui.toasts.show(
            Message("Cannot show the icon of {account}", ["account": account.label]),
            button: ("_Why", { [ui] in ui.report("Cannot Show an Icon", error) }))
    }

    private func makePreview(of account: AccountInfo, in vault: OpenVault) {
        previewer.run {
            try vault.makePreview(of: account)
        } then: { [self] result in
            if case .failure(let error) = result { return complain(error, of: account) }
            ui.model.session?.icons[Self.key(of: account)] = nil
            ui.model.announce(.icons)
        }
    }

    func importPack() {
        ui.window.chooseFiles(title: "Import an Icon Pack") { [self] paths in
            for path in paths {
                ui.change(failing: "Cannot Import the Icon Pack") {
                    try IconPack(zip: Files.read(path, limit: Limits.importBytes)).apply(
                        in: $0, replacing: false)
                } then: { [self] outcome in
                    // An account that had the hash and lacked the picture has not changed, but its icon has.
                    reload()
                    ui.toasts.show(
                        Message(
                            "Gave {count} account an icon", plural: "Gave {count} accounts an icon",
                            ["count": outcome.given]))
                    outcome.faults.first.map { ui.report("Cannot Import Every Icon", $0) }
                }
            }
        }
    }

    func offerFetch() {
        guard let vault = ui.model.vault else {
            ui.toasts.show("Unlock the keyring first")
            return
        }
        // With a mistake in the file, the service in effect may not be the one that the user chose.
        if let fault = ui.model.loadedConfig.fault, ui.model.loadedConfig.unread.contains(.icons) {
            return ui.report("Cannot Fetch Icons", fault)
        }
        let fetcher = IconFetcher(url: ui.model.config.iconURL, locations: ui.model.locations)
        let domains: [String]
        do { domains = try vault.iconDomains(from: fetcher) } catch {
            return ui.report("Cannot Fetch Icons", error)
        }
        guard !domains.isEmpty else {
            ui.toasts.show("There are no icons left to fetch")
            return
        }
        let list = Label(.verbatim(domains.joined(separator: ", ")), .wrap, centred: true).limited(
            toCharacters: 30)
        let alert = Alert(
            "Fetch Site Icons?", fetcher.privacyWarning(for: domains), over: ui.window,
            extra: Scroller(list.styled("dim-label"), fitting: 160), dismiss: "_Cancel"
        ).offering("_Fetch") { [self] in fetch(domains, with: fetcher, into: vault) }
        ui.closeWhenShared(alert)
        alert.present()
    }

    private func fetch(_ domains: [String], with fetcher: IconFetcher, into vault: OpenVault) {
        let sheet = WaitingSheet(
            "Site Icons", "Fetching…", icon: "folder-download-symbolic", over: ui.window)
        inBackground {
            var outcomes: [IconFetcher.Outcome] = []
            try vault.fetchIcons(domains, from: fetcher) { _, outcome in
                outcomes.append(outcome)
                MainLoop.post { [done = outcomes.count] in sheet.show(Double(done) / Double(domains.count)) }
                return !sheet.cancellation.isRequested
            }
            return outcomes
        } then: { [self] result in
            sheet.close()
            reload()
            do {
                let outcomes = try result.get()
                ui.toasts.show(
                    Message(
                        "Found {found} of {count} icon", plural: "Found {found} of {count} icons",
                        ["found": outcomes.count { $0 == .fetched }, "count": domains.count]))
                for case .failed(let failure) in outcomes { throw failure }
            } catch {
                ui.report("Cannot Fetch Every Icon", error)
            }
        }
    }

}
