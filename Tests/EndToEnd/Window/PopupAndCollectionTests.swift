import Accounts
import TestSupport
import Testing

private let acme = "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2"
private let tau = #"{"catches":[{"time":0,"code":"628318","kind":"tau","issuer":"A","name":"a"}]}"#

extension WindowTests {
    @Test("An account is muted from its menu")
    func muting() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try window.open(showing: "list item: Acme")
            try window.click("button: Menu for Acme")
            try window.see("menu item: Mu")
            try window.press("t")
            try waitUntil("it is muted") {
                (try? readFile(desktop.configPath))?.contains("mute = [\"acme\"]") == true
            }
        }
    }

    @Test("Popups are paused, and a resume from elsewhere is followed")
    func pausing() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try window.open(showing: "list item: Acme")
            try window.press("alt+2")
            try window.click("button: _?Pause")
            try window.see("label: Paused until")
            #expect(try desktop.checkem("status", "--json").object["paused_until"] is Int)
            try desktop.must("checkem", "resume")
            try window.see("label: No popups for an hour")
        }
    }

    @Test("A live GET out of sight is offered, and while the screen is shared its code is not shown")
    func liveNow() throws {
        try TestWindow.run { window, desktop in
            let fillers = (0..<30).map {
                "otpauth://hotp/Site\($0)?secret=JBSWY3DPEHPK3PXP&counter=0&digits=\(5 + $0 % 6)&algorithm=SHA\([1, 224, 256, 384, 512][$0 / 6])"
            }
            let start = unixNow - 1
            let account = try Account.lucky("Zed", kinds: ["sexts"], at: start, period: start)
            let spoken = try account.code(at: start).map(String.init).joined(separator: " ")
            try desktop.must(
                "checkem", "import", "-", input: (fillers + [account.uri]).joined(separator: "\n"))
            try desktop.control("start pipewire")
            try window.open(showing: "label: Live now")
            try window.click("button: Catch _?It")
            try window.see("list item: Zed.*\(spoken)")
            try window.see("label: (Next GET|No GET)")
            #expect(try desktop.checkem("collection").out.hasPrefix("1 catch"))

            try desktop.control("start screencast")
            try window.see("label: Accounts and codes are hidden while the screen is shared")
            try window.miss("list item: ")
            try window.type("zed")
            try window.click("list item: Zed.*activate for a code")
            try waitUntil("it is copied") { try window.clipboard == account.code(at: start) }
            // The copy has ended the search.
            try window.miss("list item: Zed")
            try window.type("zed")
            try window.see("list item: Zed.*activate for a code")
            try window.miss("list item: Zed.*\(spoken)")
        }
    }

    @Test("A share that begins takes away a kind's live catch, a new key's code and the next GET's time")
    func shareOverSheets() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try desktop.must("checkem", "collection", "--merge", "-", input: tau)
            try desktop.control("start pipewire")
            try window.open(showing: "label: Next GET in")
            try desktop.control("start screencast")
            try window.see("label: Hidden for now")
            try window.miss("label: Next GET in")
            try desktop.control("stop screencast")
            try window.see("label: Next GET in")

            try window.press("alt+3")
            try window.scroll()
            try window.click("grid cell: Tau, 1 of 2")
            try window.see("grid cell: 628319, missing")
            try desktop.control("start screencast")
            try window.miss("grid cell: 628319, missing")
            try desktop.control("stop screencast")

            try window.press("alt+1")
            try window.see("label: Next GET in")
            try window.press("ctrl+n")
            try window.see("window: Add an Account")
            // This code would stay until the year 2038.
            try window.type("otpauth://totp/a?secret=JBSWY3DPEHPK3PXP&period=2147483647")
            try window.see("label: Its code right now")
            try desktop.control("start screencast")
            try window.see("label: The key is good")
        }
    }

    @Test("A heads-up's click opens the window at its account")
    func headsUpClick() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            let account = try Account.lucky("Zed", kinds: ["sexts"], at: unixNow / 30 * 30 + 270)
            try desktop.store(account)
            try window.open(showing: "list item: Acme")
            try window.press("alt+3")
            try desktop.start(["checkemd"])
            try waitUntil("the heads-up is up") { try desktop.must("dunstctl", "count", "displayed") == "1" }
            try desktop.must("dunstctl", "action", "0")
            try window.see("list item: Zed")
            try window.press("ctrl+e")
            try window.see("label: Zed \\(ada\\)")
        }
    }

    @Test("A kind shows when its missing codes come")
    func missingCodes() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try desktop.must("checkem", "collection", "--merge", "-", input: tau)
            try window.open(showing: "list item: Acme")
            try window.press("alt+3")
            try window.scroll()
            try window.click("grid cell: Tau, 1 of 2")
            try window.see("grid cell: 628319, missing")
            try window.see(#"label: (today|tomorrow|in [\d.]+ (day|year))"#)
        }
    }

    @Test("The collection becomes a card")
    func card() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try desktop.must("checkem", "collection", "--merge", "-", input: tau)
            try window.open(showing: "list item: Acme")
            try window.press("alt+3")
            try window.click("button: Share the Collection")
            try window.see("menu item: Copy for a Chat")
            try window.press("c")
            try waitUntil("the line is copied") {
                try window.clipboard == desktop.must("checkem", "collection", "--line")
            }
            #expect(try window.clipboard == "🟨⬜⬜⬜⬜⬜⬜⬜⬜⬜ 1/39 kinds · best: 628318 Tau · Check 'em")
            try window.click("button: Share the Collection")
            try window.see("menu item: Save a Card")
            try window.press("s")
            try window.see(".*: Save the Card")
            try window.press("ctrl+a")
            try window.enter(desktop.home + "/card.svg")
            try waitUntil("it is saved") {
                (try? readFile(desktop.home + "/card.svg"))?.contains("628318") == true
            }
        }
    }
}
