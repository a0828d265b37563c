import Accounts
import TestSupport
import Testing

extension WindowTests {
    @Test("Every action of the window keeps to the access table", arguments: Situation.allCases)
    func gate(in situation: Situation) throws {
        try TestWindow.run { window, _ in
            let stage = try GateStage(window, in: situation)
            for place in [GateAction.Place.mainMenu, .addMenu, .accountMenu] where situation == .fresh {
                let rows = GateAction.all.filter { $0.place == place && $0.button == nil }
                let known = Set(rows.map { [$0.name, $0.keys].compactMap(\.self) })
                #expect(try stage.items(of: place) == known, "each item needs a row in GateTable.swift")
            }
            for action in GateAction.all {
                let isByMenu = action.keys == nil || action.button == nil && action.place != .page
                if isByMenu { try stage.take(action, byKeys: false) }
                if action.keys != nil { try stage.take(action, byKeys: true) }
            }
        }
    }

    @Test("On a shared screen the picker lists nothing until a query is typed, and then copies")
    func pickerOnSharedScreen() throws {
        try TestWindow.run { window, desktop in
            var random = SeededRandom(seed: 7)
            let accounts = try ["Acme", "Zanzibar"].map { try random.account($0, period: 1 << 30) }
            for account in accounts { try desktop.store(account) }
            try desktop.control("start pipewire")
            try desktop.control("start screencast")
            let reader = try WindowReader(desktop)
            func see(_ name: String, without hidden: String...) throws {
                try waitUntil("the picker shows \(name)") {
                    let reading = try reader.read()
                    #expect(hidden.filter(reading.text.contains) == [])
                    return reading.shows(name)
                }
            }

            let pick = try desktop.start(["env", "XDG_CURRENT_DESKTOP=GNOME", "checkem", "pick"])
            try see("label: Type to search", without: "Acme", "Zanzibar")
            // With nothing listed, Enter picks nothing.
            try window.press("Return")
            try window.type(" ")
            try see("holds:  $", without: "Acme", "Zanzibar")
            try window.type("cme")
            try see("list item: Acme", without: "Zanzibar")
            try window.press("Return")
            try waitUntil("the code is copied") { try window.clipboard == accounts[0].code(at: unixNow) }
            #expect(try pick.wait().status == 0)
        }
    }

    @Test("What is up already goes when a share begins or the lock closes")
    func gateClosingOnDialogs() throws {
        try TestWindow.run { window, _ in
            let stage = try GateStage(window, in: .fresh)
            let details: [GateAction.Step] = [.see("window: Account Details"), .press("alt+n")]
            let removed: [GateAction.Step] = [.see("list item: Bygone"), .click("button: Delete Bygone")]
            let shown: [(GateAction, text: String)] = [
                (GateAction(.accountMenu, "Show _QR Code", .see(".*: QR code of")), "QR code of"),
                (
                    GateAction(
                        .accountMenu, "D_etails…", details[0], details[1], .see("holds: \(Planted.note)")),
                    Planted.note
                ),
                (GateAction(.mainMenu, "_Fetch Site Icons…", .see("label: .*zanzibar.com")), "zanzibar"),
                (
                    GateAction(
                        .mainMenu, "Re_moved Accounts…", removed[0], removed[1], .see("dialog: Delete")),
                    "Bygone"
                ),
            ]
            try window.desktop.control("start pipewire")
            for (situation, query) in [(Situation.shared, "spare"), (.closed, "token")] {
                let toast = GateAction(.accountMenu, "Mu_te Popups", query: query, .see("label: Muted"))
                for (action, text) in shown + [(toast, "Muted")] {
                    try stage.interrupt(action, with: situation, takingAway: text)
                }
            }
        }
    }
}
