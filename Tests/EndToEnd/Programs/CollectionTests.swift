import Accounts
import Config
import Foundation
import TestSupport
import Testing

@Suite("The collection")
struct CollectionTests {
    @Test("A click collects, once, even if the keyring is locked and the daemon is killed before it opens")
    func click() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting()
        try desktop.store(account)
        let clicks = desktop.home + "/.local/state/checkem/clicks.json"
        try writeFile(clicks, "damaged")
        let daemon = try desktop.startDaemon()
        try monitor.wait(for: "Acme")
        try desktop.control("lock")
        try desktop.waitForStatus("keyring", "locked")
        try desktop.must("dunstctl", "action", "0")
        try waitUntil("the click is kept") { (try? readFile(clicks))?.contains("account") == true }
        daemon.signal(SIGKILL)
        try desktop.waitForStatus("running", false)
        try desktop.startDaemon()
        try desktop.control("unlock")
        try waitUntil("it is collected") { try desktop.caughtCodes == [account.lastingCode] }
        #expect(try desktop.must("checkem", "collect").hasSuffix("already in your collection"))
        #expect(try desktop.must("checkem", "collection").contains(/Quints +1 of 190/))
    }

    @Test("A click that is heard before the popup's id is known collects too")
    func earlyClick() throws {
        let desktop = try TestDesktop()
        let account = try Account.lasting()
        try desktop.store(account)
        // No hand is quick enough to do this to a real server every time.
        try desktop.control("stop dunst")
        try desktop.start([
            "/usr/bin/python3", "-m", "dbusmock", "-t", "notification_daemon", "-p",
            #"{"capabilities": "actions"}"#,
        ])
        let server = "org.freedesktop.Notifications"
        try waitUntil("the mock clicks before it answers") {
            try desktop.run([
                "busctl", "--user", "call", server, "/org/freedesktop/Notifications",
                "org.freedesktop.DBus.Mock",
                "AddMethod", "sssss", server, "Notify", "susssasa{sv}i", "u",
                "self.EmitSignal('', 'ActionInvoked', 'us', [7, 'default']); ret = 7",
            ]).status == 0
        }
        try desktop.startDaemon()
        try waitUntil("it is collected") { try desktop.caughtCodes == [account.lastingCode] }
    }

    @Test("Only a live GET is collected, by collect or by using its code")
    func using() throws {
        let desktop = try TestDesktop()
        let coming = try Account.lasting("Coming", from: unixNow + 9999)
        try desktop.store(coming)
        #expect(try desktop.must("checkem", "code", "coming", "--offset", "1") == coming.lastingCode)
        #expect(try desktop.checkem("collect").status == 1)
        #expect(try desktop.caughtCodes == [])

        let live = try (0..<4).map { try Account.lasting("Live\($0)") }
        for account in live { try desktop.store(account) }
        let racers = try (live.map(\.issuer) + ["live0"]).map {
            try desktop.start(["sh", "-c", "checkem code \($0) 2>&1 | cat"])
        }
        #expect(try racers.count { try $0.wait().out.contains("in your collection") } == 4)
        #expect(try desktop.caughtCodes.sorted() == live.map { try $0.lastingCode }.sorted())
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)", id: "often")
        let missing = try desktop.checkem(
            "next", "--missing", "--kind", "quints", "--kind", "quads", "--kind", "palindrome", "--reveal",
            "--json")
        #expect(missing.rows.map { $0["kind"] as? String } == ["palindrome"])
    }

    @Test("Ten thousand catches fit one item, are saved and merged back, and survive writers being killed")
    func bulk() throws {
        let desktop = try TestDesktop()
        func saved(_ times: Range<Int>) -> String {
            let rows = times.map {
                #"{"time":\#(1_700_000_000 + 30 * $0),"code":"255555","kind":"quints","issuer":"Äcme \#($0 % 50)","name":"ada"}"#
            }
            return #"{"catches":[\#(rows.joined(separator: ","))]}"#
        }
        let merge = ["checkem", "collection", "--merge", "-"]
        try desktop.must("checkem", "collection", "--merge", "-", input: saved(0..<10_000))
        // Each writer is killed as its write crosses the bus, before it can hear back.
        let writes = try desktop.start(["dbus-monitor", "--profile", "member=SetSecret"])
        try waitUntil("the monitor hears the bus") { writes.out.contains("NameLost") }
        for round in 1...3 {
            let writer = try desktop.start(merge, input: saved(9999 + round..<10_000 + round))
            try waitUntil("it writes") { writes.out.ranges(of: "SetSecret").count == round }
            writer.signal(SIGKILL)
            try writer.wait()
        }
        #expect(try desktop.run(merge, input: saved(10_000..<10_004)).status == 0)
        try desktop.control("restart keyring")
        try desktop.shell("checkem collection --save ~/saved.json")
        #expect(try desktop.checkem("collection", "--save", desktop.home + "/saved.json").status == 1)
        #expect(
            try desktop.must("checkem", "collection", "--merge", desktop.home + "/saved.json").hasPrefix(
                "Merged 0 new catches; 10,004 "))
        #expect(try desktop.shell("secret-tool search --all type collection 2>&1 | grep -c '^label'") == "1")
        let future = try desktop.checkem("collection", "--merge", "-", input: saved(99_000_000..<99_000_001))
        #expect(future.status == 1)
        #expect(future.err.contains("catch 1: a GET that has not happened"))
    }

    @Test("An item from a newer release is reported and never overwritten")
    func newerItem() throws {
        let desktop = try TestDesktop()
        try desktop.store(#"{"version":2}"#, id: "mine", type: "collection")

        try desktop.store(.lasting())
        try desktop.must("checkem", "collect")
        #expect(try desktop.checkem("collection").err.contains("from a newer Check 'em"))
        #expect(try desktop.caughtCodes.count == 1)
        #expect(try desktop.lookUp(id: "mine") == #"{"version":2}"#)
    }
}
