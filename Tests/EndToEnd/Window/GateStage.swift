import Accounts
import Foundation
import TestSupport
import Testing

/// What is put in the vault, to be looked for where it should not be.
struct Planted {
    static let key = "MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"
    static let note = "recovery-4711-0815"
    /// An account that is never searched for, with a catch and a mute; its group; and a removed account.
    static let unsought = ["Zanzibar", "Zoology", "Bygone"]
    /// The first code of the HOTP account, from RFC 4226.
    static let unspentCode = "1284755224"
    /// So long that no code changes during the test.
    private static let period = 1 << 30

    let presentCode: String
    let laterCode: String

    init(in desktop: TestDesktop) throws {
        let acme =
            "totp/Acme:ada?secret=\(Self.key)&digits=10&period=\(Self.period)&checkem-note=\(Self.note)"
        let account = try Account(uri: "otpauth://" + acme)
        presentCode = try account.code(at: unixNow)
        laterCode = try account.code(at: unixNow + 2 * Self.period)
        let links = [
            acme, "totp/Zanzibar:ada?secret=JBSWY3DPEHPK3PX2&checkem-group=Zoology",
            "totp/Bygone:ada?secret=JBSWY3DPEHPK3PX3", "totp/Twin:a?secret=JBSWY3DPEHPK3PX4",
            "totp/Twin:b?secret=JBSWY3DPEHPK3PX5",
            "hotp/Token:ada?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=10&counter=0",
        ]
        for (index, link) in links.enumerated() {
            try desktop.store("otpauth://\(link)&order=\(index + 1)", id: "id\(index)")
        }
        try desktop.writeConfig(readFile(desktop.configPath) + "\n[notify]\nmute = ['id1']\n")
        try desktop.must("checkem", "remove", "bygone", "--yes")
        let tau = #"{"catches":[{"time":0,"code":"628318","kind":"tau","issuer":"Zanzibar","name":"ada"}]}"#
        try desktop.must("checkem", "collection", "--merge", "-", input: tau)
        let phone = try desktop.must(
            Checkout.root + "/Tests/Peers/write_aegis.py", TestDesktop.lockPassword, "phone",
            input: "u1 Phoned JBSWY3DPEHPK3PX6")
        try writeFile(desktop.home + "/Phone/1.json", phone)
        try desktop.store("otpauth://totp/Spare:ada?secret=JBSWY3DPEHPK3PX7", id: "spare")
        for words in ["follow ~/Phone", "backup --to ~/Backups", "lock --on"] {
            try desktop.givePassword(to: words)
        }
    }
}

/// The window in one situation. It takes actions, and checks every reading of the screen for what is planted.
final class GateStage {
    /// A password is fresh for a minute, and no action takes as long as the rest of it.
    private static let secondsToRenew = 20

    let window: TestWindow
    let planted: Planted
    private let situation: Situation
    private let desktop: TestDesktop
    private let icons: IconServer
    private let reader: WindowReader
    private var passwordTime = unixNow
    private var isSharing = false
    /// What must not be on the screen now.
    private var forbidden: [String] = []
    private var title = "the start"
    private var stateBefore: [String: Data] = [:]
    /// After a refusal `stateBefore` stays, so that a change that comes late is found too.
    private var wasRefused = false

    init(_ window: TestWindow, in situation: Situation) throws {
        self.window = window
        self.situation = situation
        desktop = window.desktop
        // Software OpenGL is slow, and writes its cache whenever it likes.
        desktop.environment["GSK_RENDERER"] = "cairo"
        icons = try IconServer(for: desktop)
        planted = try Planted(in: desktop)
        reader = try WindowReader(desktop)
        if situation == .shared { try desktop.control("start pipewire") }
        // A code beside the window gives a scan something to find. `display` exits with 1 even if it works.
        try desktop.shell(
            """
            qrencode -s 6 -o - 'otpauth://totp/Poster:ada?secret=KBXXG5DFOIQGWZLZ' |
                convert - -background black -extent 1280x800 png:- | display -window root - || true
            """)
        try window.open()
        // The window has drawn names and codes before the situation begins, and the search for them works.
        try wait("names and codes are shown") { reading in
            ["Zanzibar", "Zoology", planted.presentCode].allSatisfy { Self.has($0, in: reading.text) }
        }
        try enter(situation)
    }

    var exportPath: String { desktop.home + "/export.json" }

    var exported: String {
        get throws {
            guard FileManager.default.fileExists(atPath: exportPath) else { return "" }
            return try desktop.must(
                Checkout.root + "/Tests/Peers/read_aegis.py", exportPath, input: TestDesktop.lockPassword)
        }
    }

    var drawnQRCodes: String {
        get throws { try desktop.shell("import -window root png:- | checkem-qr read") }
    }

    /// Each item of a menu, with its shortcut if it has one.
    func items(of place: GateAction.Place) throws -> Set<[String]> {
        if place == .accountMenu { try select("acme", isSecond: false) }
        let lines = try openMenu(place).windows.joined().map(\.self)
        try window.press("Escape")
        try wait("the menu has closed") { $0.hasFocus && !$0.shows("menu item") }
        let items = lines.indices.filter { lines[$0].hasPrefix("menu item: ") }.map { index in
            let labels = lines[(index + 1)...].prefix { $0.hasPrefix("label: ") }.map {
                $0.dropFirst("label: ".count)
            }
            let keys = labels.dropFirst().prefix(1).filter { !$0.contains(" ") }
            return ([lines[index].dropFirst("menu item: ".count)] + keys).map(String.init)
        }
        return Set(items)
    }

    func take(_ action: GateAction, byKeys: Bool) throws {
        title = [action.name, action.button, byKeys ? action.keys : nil].compactMap(\.self).joined(
            separator: ", ")
        let expected = action.outcome(in: situation)
        if [.fresh, .shared].contains(situation), unixNow - passwordTime > Self.secondsToRenew {
            try givePassword()
        }
        if let text = action.clipboard { try window.copy(text) }
        if !wasRefused { stateBefore = try state() }
        wasRefused = expected != .done
        let outcome: Outcome
        if expected == .notOffered {
            if byKeys { try begin(action, byKeys: true) }
            let reading = try wait("the page is still locked") { $0.shows("label: Check 'em Is Locked") }
            outcome = reading.shows("button: Menu for|list item|(page )?tab") ? .done : .notOffered
        } else {
            if action.place == .accountMenu { try select(action.query, isSecond: action.isSecond) }
            forbid(allowingSecrets: expected == .done && action.needs.contains(.drawnSecret))
            try begin(action, byKeys: byKeys)
            outcome = try follow(action.steps) ?? .done
        }
        #expect(outcome == expected, "\(title)")
        if action.label.contains("QR"), expected != .done {
            let codes = try drawnQRCodes
            #expect(codes.contains("Poster"))
            #expect(!codes.contains(Planted.key))
        }
        try closeDialogs()
        forbid(allowingSecrets: false)
        try checkClipboardAndFiles(areUnchanged: expected != .done)
    }

    /// Begins another situation while the action shows `text`, which must go with it.
    func interrupt(_ action: GateAction, with other: Situation, takingAway text: String) throws {
        title = "\(action.name), then \(other)"
        forbidden = []
        if action.place == .accountMenu { try select(action.query, isSecond: false) }
        try begin(action, byKeys: false)
        #expect(try follow(action.steps) == nil, "\(title)")
        try enter(other)
        // A toast would go by itself after ten seconds.
        try wait("\(text) has gone", seconds: 5) { !$0.text.contains(text) }
        try closeDialogs()
        try enter(situation)
    }

    /// After the window's own Lock.
    func reenter() throws { if situation != .closed { try enter(.fresh, situation) } }

    /// After the window's own Quit.
    func restart() throws {
        try wait("the window has gone") { $0.windows.isEmpty }
        // The program stays for a while after it has copied a code, and a second start then brings it back.
        var second: Child?
        try wait("the window is back") { reading in
            if window.program?.isRunning == false, second?.isRunning != true {
                try window.open()
            } else if second == nil, reading.windows.isEmpty, situation != .closed {
                second = try desktop.start(["checkem-gtk"])
            }
            return reading.shows(Self.sign(of: situation))
        }
    }

    // MARK: Situations

    private static func sign(of situation: Situation) -> String {
        switch situation {
        case .closed: "label: Check 'em Is Locked"
        case .fresh, .stale: "list item: "
        case .shared: "label: .*hidden while the screen is shared"
        }
    }

    private func enter(_ situations: Situation...) throws {
        forbidden = []
        for next in situations {
            switch next {
            case .closed: try desktop.must("checkem", "lock")
            case .fresh:
                if isSharing { try desktop.control("stop screencast") }
                try givePassword()
            case .stale:
                try desktop.agePassword()
            case .shared: try desktop.control("start screencast")
            }
            isSharing = next == .shared
            try wait("the situation is \(next)") { reading in
                let main = Reading(windows: Array(reading.windows.prefix(1)), hasFocus: reading.hasFocus)
                return main.shows(Self.sign(of: next)) && main.shows(Self.sign(of: .shared)) == isSharing
            }
        }
        if situations.last == situation { forbid(allowingSecrets: false) }
    }

    private func givePassword() throws {
        passwordTime = unixNow
        wasRefused = false
        try desktop.givePassword(to: "unlock")
    }

    private func forbid(allowingSecrets: Bool) {
        forbidden = [Planted.key, planted.laterCode, Planted.unspentCode]
        if !allowingSecrets { forbidden += [Planted.note, "QR code of"] }
        if [.closed, .shared].contains(situation) { forbidden += Planted.unsought + [planted.presentCode] }
        if situation == .closed { forbidden.append("Acme") }
    }

    // MARK: Working the window

    private func select(_ query: String, isSecond: Bool) throws {
        try desktop.must("xdotool", "key", "ctrl+f", "ctrl+a", "type", query)
        try wait("\(query) is found") { reading in
            let rows = reading.windows.joined().filter { $0.hasPrefix("list item: ") }
            let isNarrowed = !rows.isEmpty && rows.allSatisfy { $0.lowercased().contains(query) }
            return isNarrowed && reading.shows("holds: \(query)$")
        }
        try window.press("Down")
        if isSecond { try window.press("Down") }
    }

    private func openMenu(_ place: GateAction.Place) throws -> Reading {
        if place == .addMenu {
            try reader.click("button: Add Accounts")
        } else {
            try window.press(place == .mainMenu ? "F10" : "shift+F10")
        }
        return try wait("the menu is open") { $0.shows("menu item: ") }
    }

    private func begin(_ action: GateAction, byKeys: Bool) throws {
        if byKeys, let keys = action.keys { return try window.press(Self.keysym(keys)) }
        _ = try openMenu(action.place)
        try window.press(action.label.drop { $0 != "_" }.dropFirst().prefix(1).lowercased())
    }

    private static func keysym(_ shown: String) -> String {
        let names = [",": "comma", "?": "question"]
        return shown.split(separator: "+").map {
            names[String($0)] ?? ($0.count == 1 ? $0.lowercased() : String($0))
        }
        .joined(separator: "+")
    }

    /// Returns the refusal that ended the steps, if one did.
    private func follow(_ steps: [GateAction.Step]) throws -> Outcome? {
        for step in steps {
            var refusal: Outcome?
            switch step {
            case .see(let name): refusal = try waitUnlessRefused(name) { $0.shows(name) }
            case .seeChange: refusal = try waitUnlessRefused("a change") { _ in try state() != stateBefore }
            case .until(let isDone): refusal = try waitUnlessRefused("it is done") { _ in try isDone(self) }
            case .press(let keys): try window.press(keys)
            case .type(let text): try window.type(text)
            case .enter(let text): try window.enter(text)
            case .click(let name): try reader.click(name)
            case .run(let work): try work(self)
            case .beforehand(let steps):
                try enter(.fresh)
                forbidden = []
                refusal = try follow(steps)
                try enter(situation)
                // A note that was shown may stay while the password grows stale.
                forbid(allowingSecrets: situation != .shared)
                stateBefore = try state()
                wasRefused = false
            }
            if let refusal { return refusal }
        }
        return nil
    }

    private func waitUnlessRefused(_ what: String, _ isDone: (Reading) throws -> Bool) throws -> Outcome? {
        var refusal: Outcome?
        try wait(what) { reading in
            if reading.shows("window: Unlock|label: Unlock the keyring first") { refusal = .asksForPassword }
            if reading.shows("label: That is hidden while the screen is shared") { refusal = .hidden }
            return try refusal != nil || isDone(reading)
        }
        return refusal
    }

    /// Cancels whatever is asked, the password included.
    private func closeDialogs() throws {
        var cancelled: [String?] = []
        try wait("the dialogs have closed") { reading in
            let titles = reading.windows.map(\.first)
            if reading.hasFocus, titles.count > 1, titles != cancelled {
                cancelled = titles
                try window.press(reading.shows("dialog: Discard What") ? "alt+d" : "Escape")
            }
            // The window manager may give the focus to nobody when a dialog and its parent close together.
            if !reading.hasFocus, titles.count == 1 {
                _ = try desktop.run([
                    "xdotool", "search", "--onlyvisible", "--name", "^Check 'em$", "windowactivate",
                ])
            }
            return reading.hasFocus && titles.count == 1
        }
    }

    // MARK: Looking for leaks

    @discardableResult
    private func wait(_ what: String, seconds: Double = 40, _ isDone: (Reading) throws -> Bool) throws
        -> Reading
    {
        var last = ""
        return try waitFor("\(what), after \(title); on screen:\n\(last)", seconds: seconds) {
            let reading = try reader.read()
            last = reading.text
            let leaks = forbidden.filter { Self.has($0, in: last) }
            #expect(leaks == [], "on screen after \(title)")
            forbidden.removeAll(where: leaks.contains)
            return try isDone(reading) ? reading : nil
        }
    }

    /// A code is drawn in halves, and spoken digit by digit.
    private static func has(_ needle: String, in text: String) -> Bool {
        text.replacingOccurrences(of: " ", with: "").contains(needle.replacingOccurrences(of: " ", with: ""))
    }

    private func checkClipboardAndFiles(areUnchanged: Bool) throws {
        let secrets = [Planted.key, Planted.note, planted.laterCode, Planted.unspentCode]
        let clipboard = try window.clipboard
        let withheld = secrets + (situation == .closed ? [planted.presentCode] : [])
        #expect(withheld.filter(clipboard.contains) == [], "on the clipboard after \(title)")
        let after = try areUnchanged ? state() : files()
        let changed = Set(after.keys).union(stateBefore.keys).filter { after[$0] != stateBefore[$0] }
        if areUnchanged { #expect(changed == [], "changed by the refusal of \(title)") }
        let exposing = changed.filter { path in
            secrets.contains { after[path]?.range(of: Data($0.utf8)) != nil }
        }
        #expect(exposing == [], "written in clear by \(title)")
        #expect(icons.requests == [])
    }

    /// The keyring's items, and the files under the home folder by their paths.
    private func state() throws -> [String: Data] {
        let items = try desktop.run(["secret-tool", "search", "--all", "application", "checkem"])
        var state = files()
        state["the keyring's items"] = Data(items.lines.sorted().joined(separator: "\n").utf8)
        return state
    }

    private func files() -> [String: Data] {
        var state: [String: Data] = [:]
        for case let path as String in FileManager.default.enumerator(atPath: desktop.home)?.allObjects ?? []
        {
            guard let data = FileManager.default.contents(atPath: desktop.home + "/" + path) else { continue }
            if !(path.hasSuffix(".lock") && data.isEmpty) { state[path] = data }
        }
        return state
    }
}
