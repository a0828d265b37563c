import Support
import Toolkit
import Vault

/// Puts the pages, the menus and the keys together, and decides when the program ends.
@MainActor
final class MainWindow {
    private let ui: WindowContext
    private let adding: Adding
    private let copier: Copier
    private let codes: CodesPage
    private let gets: GetsPage
    private let collection: CollectionPage
    private let backups: BackupActions
    private let locked: LockedPage
    private var isClosed = false
    private var wasLockedOut = false

    init(_ application: Application) throws(Failure) {
        application.addStyle(styleSheet)
        ui = try WindowContext(application)
        let icons = try IconStore(ui)
        adding = Adding(ui)
        copier = try Copier(ui)
        codes = try CodesPage(ui, copier: copier, adding: adding, icons: icons)
        gets = GetsPage(ui)
        collection = CollectionPage(ui)
        backups = BackupActions(ui)
        locked = LockedPage(ui)

        let window = ui.window
        let pages = ui.pages
        let tabs: [(WindowContext.Page, Widget, title: String, icon: String)] = [
            (.codes, codes.widget, "Codes", "dialog-password-symbolic"),
            (.gets, gets.widget, "GETs", "preferences-system-notifications-symbolic"),
            (.collection, collection.widget, "Collection", "starred-symbolic"),
        ]
        for (index, (page, widget, title, icon)) in tabs.enumerated() {
            pages.add(widget, name: page.rawValue, title: title, icon: icon)
            window.shortcut("<Alt>\(index + 1)") { [ui] in ui.go(to: page) }
        }
        let menu = [
            backups.menu,
            [
                MenuItem("_Fetch Site Icons…", action: icons.offerFetch),
                MenuItem("_Import an Icon Pack…", action: icons.importPack),
            ],
            [
                MenuItem("_Lock", keys: "<Control>l", action: ui.closeLock),
                MenuItem("_Preferences", keys: "<Control>comma") { [ui] in showPreferences(ui) },
                MenuItem("_Keyboard Shortcuts", keys: "<Control>question") { showShortcuts(over: window) },
                MenuItem("_About \(Product.name)") {
                    window.showAbout(
                        summary: "Two-factor codes, and a cheer when one is a great number",
                        credits: "After Jacob Bartlett's iOS app of the same name.")
                },
                MenuItem("_Quit", keys: "<Control>q", action: window.close),
            ],
        ]
        ui.header.pack(
            start: [MenuButton(icon: "list-add-symbolic", name: "Add Accounts", sections: adding.menu)],
            end: [
                MenuButton(icon: "open-menu-symbolic", name: "Main Menu", sections: menu).primary(),
                codes.searchButton,
            ])
        window.shortcuts(of: menu + adding.menu)
        window.shortcut("<Control>w", window.close)
        window.onDrop(adding.take)
        window.onVisibility(ui.model.setVisible)
        window.onClose { [unowned self] in
            isClosed = true
            quitIfDone()
        }
        application.onDarkness { window.setStyle("dark", $0) }
        adding.added = codes.welcome
        ui.model.observe([.lock, .accounts]) { [unowned self] in showLock() }
        copier.cleared = { [unowned self] in quitIfDone() }
    }

    /// A closed lock takes the whole window, and every dialog goes with what it showed.
    private func showLock() {
        let isLockedOut = ui.model.isLockedOut
        if isLockedOut && !wasLockedOut {
            codes.forget()
            copier.forget()
            ui.application.closeDialogs()
        }
        wasLockedOut = isLockedOut
        ui.stage.show(ui.model.lock == .closed ? locked.widget : ui.pages)
        ui.pages.setOffered(ui.model.lock != .closed)
    }

    /// For this start of the program and every later one.
    func open(_ arguments: [String]) {
        isClosed = false
        do {
            let launch = try Launch(arguments)
            if launch.showsCollection { ui.go(to: .collection) }
            ui.window.present()
            launch.accountID.map(codes.reveal(accountWithID:))
        } catch {
            ui.report("Cannot Open That", error)
        }
    }

    /// The program outlives its window while a code is copied: as a systemd unit, it would take the clipboard
    /// helper with it.
    private func quitIfDone() {
        ui.model.whenSaved { [self] in
            if isClosed && !copier.isServingCode { ui.application.quit() }
        }
    }
}
