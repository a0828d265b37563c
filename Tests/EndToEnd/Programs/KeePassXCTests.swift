import Accounts
import TestSupport
import Testing

@Suite("KeePassXC as the keyring")
struct KeePassXCTests {
    @Test("A copy of the database is the same accounts, order and collection, and a merge loses no catch")
    func syncing() throws {
        let here = try TestDesktop()
        let there = try TestDesktop()
        let accounts = try ["A1", "B2", "C3"].map { try Account.lasting($0) }
        try here.useKeePassXC()
        try here.must("checkem", "add", input: accounts.map(\.uri).joined(separator: "\n"))
        try here.shell("checkem move 'c3 ada' first; checkem code 'a1 ada'; cp ~/secrets.kdbx \(there.home)")
        try there.useKeePassXC()
        #expect(try there.listed("issuer") == ["C3", "A1", "B2"])
        #expect(try there.listed("id") == here.listed("id"))
        #expect(try there.caughtCodes == [accounts[0].lastingCode])

        try here.shell("checkem code 'b2 ada'; desktopctl stop keepassxc")
        try there.shell("checkem code 'c3 ada'; desktopctl stop keepassxc")
        try here.shell(
            "echo desktop | keepassxc-cli merge -q --same-credentials ~/secrets.kdbx \(there.home)/secrets.kdbx"
        )
        try here.control("start keepassxc")
        #expect(try here.caughtCodes.sorted() == accounts.map { try $0.lastingCode }.sorted())
    }

    @Test("With its default access prompt, the daemon asks once and takes no for an answer")
    func accessPrompt() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting()
        try desktop.useKeePassXC(confirmingAccess: true)
        try desktop.must("checkem", "add", input: account.uri)
        let find = ["xdotool", "search", "--onlyvisible", "--name", "Access Request"]
        func answer(_ key: String) throws {
            let dialog = try waitFor("KeePassXC asks") { try desktop.run(find).lines.first }
            try waitUntil("it is answered") {
                _ = try desktop.run(["xdotool", "windowfocus", "--sync", dialog, "key", key])
                return try !desktop.run(find).lines.contains(dialog)
            }
        }

        let refused = try desktop.startDaemon()
        try answer("Escape")
        try waitUntil("it has heard the no") { refused.err.contains("the keyring is locked") }
        try desktop.reloadDaemon()
        try desktop.must("checkem", "complete", "--", "code", "")
        try desktop.waitForStatus("keyring", "locked")
        #expect(try desktop.run(find).lines == [])

        try desktop.shell("kill \(refused.id)")
        try refused.wait()
        let daemon = try desktop.startDaemon()
        try waitUntil("KeePassXC asks") { try !desktop.run(find).lines.isEmpty }
        try desktop.control("stop keepassxc")
        try desktop.waitForStatus("keyring", "absent")
        try desktop.shell("CONFIRM_ACCESS=true desktopctl start keepassxc")
        try answer("Return")
        try monitor.wait(for: account.lastingCode)
        try desktop.must("dunstctl", "action", "0")
        try waitUntil("the click is stored") { daemon.err.contains("collected 1 GET") }

        let code = try desktop.start(["checkem", "code", "acme", "--at", "@59"])
        try answer("Return")
        #expect(try code.wait().lines == [desktop.oathtool(account, at: 59)])
    }

    @Test("Accounts in a locked database are locked, and not gone, while another database is open")
    func twoDatabases() throws {
        let desktop = try TestDesktop()
        try desktop.useKeePassXC()
        try desktop.shell("cp ~/secrets.kdbx ~/other.kdbx")
        try desktop.must("checkem", "add", input: Account.lasting().uri)
        try desktop.control("lock")
        let window = "org.keepassxc.KeePassXC.MainWindow"
        try desktop.shell(
            "busctl --user call \(window) /keepassxc \(window) openDatabase ss ~/other.kdbx desktop")
        try waitUntil("the other is the default, and open") {
            let alias = "org.freedesktop.secrets /org/freedesktop/secrets/aliases/default"
            return try desktop.shell(
                "busctl --user get-property \(alias) org.freedesktop.Secret.Collection Locked || :")
                == "b false"
        }
        #expect(try desktop.status["keyring"] as? String == "locked")
    }
}
