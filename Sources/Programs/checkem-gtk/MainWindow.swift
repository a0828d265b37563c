import Access
import Identity
import Platform
import Support
import Toolkit

/// Puts the pages, the menus and the keys together, and decides when the program ends.
@MainActor
final class MainWindow {
    private let ui: WindowContext
    private let adding: Adding
    private let copier: Copier
    private let codes: CodesPage
    private let gets: GetsPage
    private let collection: CollectionPage
    private let problems: ProblemBanner
    private let firstRun: FirstRun
    private let locked: LockedPage
    private let drafts: Drafts
    private var isClosed = false
    private var focusing: Subscription?
    private var wasLockedOut = false

    init(_ application: Application, model: Model) throws(Failure) {
        application.addStyle(styleSheet)
        ui = WindowContext(application, model: model)
        let icons = try IconStore(ui)
        adding = Adding(ui)
        copier = try Copier(ui)
        codes = try CodesPage(ui, copier: copier, icons: icons)
        gets = GetsPage(ui)
        collection = CollectionPage(ui)
        problems = ProblemBanner(ui)
        firstRun = FirstRun(ui, adding: adding)
        locked = LockedPage(ui)
        drafts = Drafts(ui)

        let window = ui.window
        let pages = ui.pages
        let tabs: [(WindowContext.Page, Widget, title: Message, icon: String)] = [
            (.codes, codes.widget, "Codes", "dialog-password-symbolic"),
            (.gets, gets.widget, "GETs", "preferences-system-notifications-symbolic"),
            (.collection, collection.widget, "Collection", "starred-symbolic"),
        ]
        for (index, (page, widget, title, icon)) in tabs.enumerated() {
            pages.add(widget, name: page.rawValue, title: title, icon: icon)
            window.shortcut("<Alt>\(index + 1)") { [ui] in ui.go(to: page) }
        }
        let menu = [
            [
                MenuItem("_Backups…", action: ui.showBackups), MenuItem("Your P_hone…", action: ui.showPhone),
                MenuItem("_Send to Phone…", action: ui.sendToPhone),
                MenuItem("Re_moved Accounts…") { [ui] in RemovedSheet(ui).present() },
                MenuItem("_Recover…", action: ui.recover), MenuItem("_Export…", action: ui.export),
            ],
            [
                MenuItem("_Fetch Site Icons…", action: icons.offerFetch),
                MenuItem("_Import an Icon Pack…", action: icons.importPack),
            ],
            [
                MenuItem("_Lock", keys: "<Control>l", action: ui.closeLock),
                MenuItem("_Preferences", keys: "<Control>comma") { [ui] in showPreferences(ui) },
                MenuItem("_Keyboard Shortcuts", keys: "<Control>question") { showShortcuts(over: window) },
                MenuItem(Message("_About {app}", ["app": Product.name])) {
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
        // A toast may name an account or a catch.
        ui.model.observe([.sharing]) { [ui] in if ui.model.isShared { ui.toasts.dismissAll() } }
        firstRun.changed = { [unowned self] in showStage() }
        ui.showSetup = firstRun.show
        ui.reveal = codes.reveal
        // If a save fails after the window was closed, the window opens again to say so.
        ui.willReport = { [unowned self] in
            if isClosed { open([]) }
        }
        copier.cleared = { [unowned self] in quitIfDone() }
    }

    /// Covers the window while the lock is closed.
    private func showLock() {
        let isLockedOut = ui.model.lock == .closed
        if isLockedOut && !wasLockedOut { ui.toasts.dismissAll() }
        drafts.followLock()
        wasLockedOut = isLockedOut
        showStage()
    }

    private func showStage() {
        let cover = ui.model.lock == .closed ? locked.widget : firstRun.page
        // The list can take the focus only once it has been laid out.
        if cover == nil && !ui.arePagesShown { focusing = MainLoop.after(milliseconds: 100, codes.focusList) }
        ui.arePagesShown = cover == nil
        ui.stage.show(cover ?? ui.pages)
        ui.pages.setOffered(cover == nil)
        ui.notices.isVisible = cover == nil
    }

    /// Opens the window, at this start of the program and at every later one.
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
    /// helper with it. It also stays for as long as it has the only copy of what the user was typing.
    private func quitIfDone() {
        ui.model.whenSaved { [self] in
            if isClosed && !copier.isServingCode && !drafts.areWaiting { ui.application.quit() }
        }
    }
}
