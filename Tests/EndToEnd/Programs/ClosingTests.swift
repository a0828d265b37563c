import Accounts
import Foundation
import Glibc
import TestSupport
import Testing

@Suite("What the lock's closing takes away")
struct ClosingTests {
    private let desktop: TestDesktop
    private let account: Account

    init() throws {
        desktop = try TestDesktop()
        account = try Account.lasting("Bank")
    }

    @Test("When the lock's time is up, a copied code leaves the clipboard", arguments: [true, false])
    func clipboardAtExpiry(hasDaemon: Bool) throws {
        try desktop.store(account)
        if hasDaemon { try desktop.startDaemon() }
        try desktop.givePassword(to: "lock --on")
        try desktop.writeConfig("lock.after = '12s'")
        try desktop.givePassword(to: "unlock")
        let news = try desktop.checkem("code", "bank", "--copy").err
        #expect(try desktop.clipboard == account.lastingCode)
        // Left to itself, the code would stay for longer than this test waits.
        #expect(news.contains("minutes"), "\(news)")
        try waitUntil("the clipboard is empty") { try desktop.clipboard.isEmpty }
        #expect(try desktop.status["lock"] as? String == "closed")
    }

    @Test("A withdrawn popup leaves neither code nor account in dunst's history")
    func history() throws {
        try desktop.givePassword(to: "lock --on")
        let monitor = try PopupMonitor(desktop)
        try desktop.shell(#"dunstify --close "$(dunstify --printid Marker)""#)
        try waitUntil("dunst keeps a history") { try desktop.must("dunstctl", "history").contains("Marker") }
        try desktop.startDaemon()
        try desktop.store(account)
        try monitor.wait(for: account.lastingCode)
        try desktop.must("checkem", "lock")
        try waitUntil("the popup is in the history") {
            try desktop.must("dunstctl", "count", "history") != "1"
        }
        let history = try desktop.must("dunstctl", "history")
        #expect(try !history.numbers.contains(account.lastingCode))
        #expect(!history.contains("Bank"))
    }

    @Test(
        "A command that stood at a question gives no code once the lock has closed",
        arguments: ["code ban", "next --account ban --kind mine --count 1 --reveal"])
    func waitingCommand(words: String) throws {
        let code = try account.lastingCode
        try desktop.store(account)
        try desktop.store(.lasting("Band"))
        try desktop.writeConfig("custom = [{ name = 'mine', codes = ['\(code)'] }]")
        try desktop.givePassword(to: "lock --on")
        func answer(closing: Bool) throws -> String {
            let terminal = try TestTerminal(desktop, "checkem \(words); echo Ended")
            let number = try #require(terminal.wait(for: "Which one?").firstMatch(of: #/(\d) +Bank/#)?.1)
            if closing { try desktop.must("checkem", "lock") }
            try terminal.press(String(number), "Enter")
            if closing {
                try terminal.wait(for: "Password of the lock:")
                try terminal.press("Enter")
            }
            return try terminal.wait(for: "Ended")
        }
        #expect(try answer(closing: false).contains(code))
        #expect(try !answer(closing: true).contains(code))
    }

    @Test("watch drops its codes even while the keyring is frozen")
    func frozenKeyring() throws {
        try desktop.store(account)
        try desktop.givePassword(to: "lock --on")
        let watch = try TestTerminal(desktop, "checkem watch")
        try watch.wait(for: account.lastingCode)
        try desktop.control("freeze keyring")
        defer { try? desktop.control("thaw keyring") }
        try desktop.start(["checkem", "lock"])
        // A call to the keyring would time out only after this.
        try waitUntil("the code is gone", seconds: 7) { try !watch.screen.contains(account.lastingCode) }
        #expect(try !watch.wait(for: "Waiting").contains("Bank"))
    }

    @Test("A daemon that is killed leaves the lock closed, also for the next one, and watch hears of it")
    func killedWatcher() throws {
        try desktop.store(account)
        let daemon = try desktop.startDaemon()
        try desktop.givePassword(to: "lock --on")
        let watch = try TestTerminal(desktop, "checkem watch")
        try watch.wait(for: account.lastingCode)
        kill(daemon.id, SIGKILL)
        #expect(try !watch.wait(for: "Waiting").contains(account.lastingCode))
        // The bus may not have freed its name yet.
        try desktop.waitForStatus("running", false)
        try desktop.startDaemon()
        #expect(try desktop.status["lock"] as? String == "closed")
    }

    @Test("A shorter time applies to the lock that is open now", arguments: [true, false])
    func shorterTime(hasDaemon: Bool) throws {
        if hasDaemon { try desktop.startDaemon() }
        try desktop.givePassword(to: "lock --on")
        try desktop.writeConfig("lock.after = '10s'")
        try desktop.waitForStatus("lock", "closed")
    }

    @Test("A wall clock that is set back makes no password fresh")
    func clockSetBack() throws {
        try desktop.store(account)
        try desktop.givePassword(to: "lock --on")
        try desktop.agePassword()
        let export = try desktop.run([
            "faketime", "--exclude-monotonic", "-f", "-110s", "checkem", "export", "--plain",
        ])
        #expect(export.err.contains("needs the lock's password"))
    }
}
