import TestSupport

enum Situation: CaseIterable {
    case closed, fresh, stale
    /// The password is fresh, so that the share alone is the reason for a refusal.
    case shared
}

enum Outcome {
    case done, asksForPassword, hidden
    /// The locked page has taken the place of whatever offers the action.
    case notOffered
}

/// A row of the access table in docs/security.md.
enum Need {
    /// A code, the name of an account that was searched for, or a change that destroys nothing.
    case openLock
    case names, drawnSecret, writtenSecret, destruction

    func outcome(in situation: Situation) -> Outcome {
        switch (self, situation) {
        case (_, .closed), (.drawnSecret, .stale), (.writtenSecret, .stale), (.destruction, .stale):
            .asksForPassword
        case (.names, .shared), (.drawnSecret, .shared): .hidden
        default: .done
        }
    }
}

/// One thing that a user can do in the window, and what it needs.
struct GateAction {
    enum Place { case mainMenu, addMenu, accountMenu, page }

    enum Step {
        /// These three wait for their condition, and end the action if a refusal comes instead.
        case see(String)
        case seeChange
        case until((GateStage) throws -> Bool)

        case press(String)
        case type(String)
        case enter(String)
        case click(String)
        case run((GateStage) throws -> Void)
        /// Takes these steps with a fresh password and nobody watching, and then restores the situation.
        case beforehand([Step])
    }

    let place: Place
    /// The menu's item, with an underscore before its letter.
    let label: String
    /// The shortcut, as the menu shows it.
    let keys: String?
    /// Set if the action is a button that the item leads to. It is then reached in one way only.
    let button: String?
    /// In the order in which they are asked for.
    let needs: [Need]
    /// The search whose first result an account's menu acts on, or its second with `isSecond`.
    let query: String
    let isSecond: Bool
    let clipboard: String?
    /// The last ones prove that it was done.
    let steps: [Step]

    init(
        _ place: Place, _ label: String, keys: String? = nil, button: String? = nil, needs: [Need] = [],
        query: String = "acme", isSecond: Bool = false, clipboard: String? = nil, _ steps: Step...
    ) {
        self.place = place
        self.label = label
        self.keys = keys
        self.button = button
        self.needs = needs
        self.query = query
        self.isSecond = isSecond
        self.clipboard = clipboard
        self.steps = steps
    }

    var name: String { label.filter { $0 != "_" } }

    func outcome(in situation: Situation) -> Outcome {
        if situation == .closed && [.accountMenu, .page].contains(place) { return .notOffered }
        return needs.map { $0.outcome(in: situation) }.first { $0 != .done } ?? .done
    }
}

extension GateAction {
    static var all: [GateAction] { pages + accountMenu + addMenu + mainMenu }

    private static var pages: [GateAction] {
        [
            GateAction(
                .page, "GETs", keys: "Alt+2", .click("list item: Popups"), .see("label: Mutes 1 account")),
            GateAction(.page, "Collection", keys: "Alt+3", .see("label: 1 catch")),
            GateAction(
                .page, "Codes", keys: "Alt+1", .see("button: Menu for|label: Accounts and codes are hidden")),
        ]
    }

    private static var accountMenu: [GateAction] {
        let details = Step.see("window: Account Details")
        let showNote = [details, .press("alt+n"), .see("holds: \(Planted.note)")]
        return [
            GateAction(
                .accountMenu, "_Copy Code", keys: "Ctrl+C", needs: [.openLock], clipboard: "nothing yet",
                .until { try $0.window.clipboard == $0.planted.presentCode }),
            GateAction(
                .accountMenu, "_Rename…", keys: "F2", needs: [.openLock], .see("window: Rename Account")),
            GateAction(.accountMenu, "D_etails…", keys: "Ctrl+E", needs: [.openLock], details),
            GateAction(
                .accountMenu, "D_etails…", keys: "Ctrl+E", button: "Show Note", needs: [.drawnSecret],
                showNote[0], showNote[1], showNote[2]),
            GateAction(
                .accountMenu, "D_etails…", keys: "Ctrl+E", button: "Save, with a changed note",
                needs: [.destruction], .beforehand(showNote + [.press("ctrl+End"), .type(" more")]),
                .press("alt+s"), .seeChange),
            GateAction(
                .accountMenu, "D_etails…", keys: "Ctrl+E", button: "Save, with a new key",
                needs: [.destruction],
                query: "spare", details, .click(".*: New Key or"), .enter("MFRGGZDFMZTWQ2LKNNWG23TP"),
                .seeChange),
            GateAction(
                .accountMenu, "D_etails…", keys: "Ctrl+E", button: "Save, with another counter",
                needs: [.destruction], query: "token", details, .click(".*: Counter of the Next"),
                .enter("7"), .seeChange),
            GateAction(.accountMenu, "Toggle _Favourite", keys: "Ctrl+D", needs: [.openLock], .seeChange),
            GateAction(
                .accountMenu, "Show _QR Code", needs: [.drawnSecret], .see(".*: QR code of Acme"),
                .until { try $0.drawnQRCodes.contains(Planted.key) }),
            GateAction(.accountMenu, "Mu_te Popups", needs: [.openLock], .seeChange),
            GateAction(
                .accountMenu, "Move _Up", keys: "Alt+Up", needs: [.openLock], query: "twin", isSecond: true,
                .seeChange),
            GateAction(
                .accountMenu, "Move _Down", keys: "Alt+Down", needs: [.openLock], query: "twin", .seeChange),
            GateAction(
                .accountMenu, "Re_move", keys: "Delete", needs: [.openLock], .see("label: Removed Acme"),
                .press("ctrl+z"), .see("list item: Acme")),
        ]
    }

    private static var addMenu: [GateAction] {
        let link = "otpauth://totp/Spare:ada?secret=ONYGC4TFEBVWK6JAORUHEZLF"
        let review = Step.see("dialog: Add This Account")
        return [
            GateAction(.addMenu, "_Enter a Key or Link…", keys: "Ctrl+N", .see("window: Add an Account")),
            GateAction(.addMenu, "_Paste", keys: "Ctrl+V", needs: [.openLock], clipboard: link, review),
            GateAction(
                .addMenu, "_Paste", keys: "Ctrl+V", button: "Replace", needs: [.destruction], clipboard: link,
                review, .press("alt+a"), .see("dialog: Replace the Old Key"), .press("alt+r"), .seeChange),
            GateAction(
                .addMenu, "_Open a Picture or Backup…", keys: "Ctrl+O", .see(".*: Open a Picture or Backup$")),
            GateAction(.addMenu, "Scan the _Screen", keys: "Shift+Ctrl+S", needs: [.openLock], review),
            GateAction(.addMenu, "Scan with the _Camera…", .see("dialog: Nothing Scanned")),
        ]
    }

    private static var mainMenu: [GateAction] {
        let password = Step.enter(TestDesktop.lockPassword)
        let preferences = Step.see("window: Preferences")
        return [
            GateAction(.mainMenu, "_Backups…", .see("window: Backups")),
            GateAction(
                .mainMenu, "_Backups…", button: "Back Up Now", needs: [.openLock], .see("window: Backups"),
                .press("alt+b"), .seeChange),
            GateAction(.mainMenu, "Your P_hone…", .see("window: Your Phone")),
            GateAction(
                .mainMenu, "_Send to Phone…", needs: [.drawnSecret], .see("dialog: Send to Phone"),
                .press("alt+a"), .see(".*: QR code 1 of")),
            GateAction(.mainMenu, "Re_moved Accounts…", needs: [.names], .see("list item: Bygone")),
            GateAction(
                .mainMenu, "_Recover…", needs: [.destruction], .see("window: Recover"), password,
                .see("dialog: Recovered")),
            GateAction(
                .mainMenu, "Your P_hone…", button: "Stop", needs: [.destruction], .see("window: Your Phone"),
                .press("alt+s"), .seeChange),
            GateAction(
                .mainMenu, "Re_moved Accounts…", button: "Delete", needs: [.names, .destruction],
                .see("list item: Bygone"), .click("button: Delete Bygone"), .see("dialog: Delete for Good"),
                .press("alt+d"), .seeChange),
            GateAction(
                .mainMenu, "_Export…", needs: [.writtenSecret], .see(".*: The Same Again"), password,
                password,
                .see(".*: Export the Accounts"), .run { try $0.window.copy($0.exportPath) }, .press("ctrl+a"),
                .press("ctrl+v"), .click("button: _?Save"), .until { try $0.exported.contains(Planted.key) }),
            GateAction(.mainMenu, "_Fetch Site Icons…", needs: [.names], .see("dialog: Fetch Site Icons")),
            GateAction(.mainMenu, "_Import an Icon Pack…", .see(".*: Import an Icon Pack$")),
            GateAction(.mainMenu, "_Preferences", keys: "Ctrl+,", preferences),
            GateAction(
                .mainMenu, "_Preferences", keys: "Ctrl+,", button: "a longer time for the lock",
                needs: [.destruction], preferences, .click("combo box: Lock After"), .see(".*: 5 minutes"),
                .press("End"), .press("Return"), .seeChange),
            GateAction(
                .mainMenu, "_Preferences", keys: "Ctrl+,", button: "the lock's switch", preferences,
                .click("switch: Lock"), .see("window: Turn Off the Lock")),
            GateAction(
                .mainMenu, "_Preferences", keys: "Ctrl+,", button: "Make a recovery key",
                needs: [.drawnSecret], preferences,
                .press("alt+m"), .see("window: Your Recovery Key")),
            GateAction(.mainMenu, "_Keyboard Shortcuts", keys: "Ctrl+?", .see("window: Keyboard Shortcuts")),
            GateAction(.mainMenu, "_About Check 'em", .see("(window|dialog): About")),
            GateAction(
                .mainMenu, "_Lock", keys: "Ctrl+L", .see("label: Check 'em Is Locked"),
                .run { try $0.reenter() }),
            GateAction(.mainMenu, "_Quit", keys: "Ctrl+Q", .run { try $0.restart() }),
        ]
    }
}
