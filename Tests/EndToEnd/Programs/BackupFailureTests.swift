import TestSupport
import Testing

private let password = "correct horse battery"

extension TestDesktop {
    fileprivate func backUpOneAccount() throws {
        try store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
        try must("checkem", "backup", "--to", home + "/Safe", "--password-stdin", input: password)
    }
}

@Suite("Backups and following never stop in silence")
struct BackupFailureTests {
    @Test("A keyring that was restored lacks the key for backups, and the user is told at once")
    func restoredKeyring() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.backUpOneAccount()
        let backup = try #require(desktop.checkem("backup", "--json").object["file"] as? String)
        try desktop.must("secret-tool", "clear", "application", "checkem")
        #expect(
            try desktop.checkem("doctor").out.starts(with: /✗ +keyring +1 missing account can be recovered/))

        try desktop.startDaemon()
        try monitor.wait(for: "Accounts are missing")
        try desktop.must("checkem", "import", "--password-stdin", backup, input: password)
        #expect(try monitor.wait(for: "No backup was made").body.contains("no key"))
        #expect(monitor.popups[0].summary == "Accounts are missing")
    }

    @Test("A job that the keyring turns away is a fault")
    func refusedJob() throws {
        let desktop = try TestDesktop()
        try desktop.backUpOneAccount()
        try desktop.control("lock")
        #expect(try desktop.must("checkem", "job", "backup").contains("accessDenied"))
    }

    @Test("An entry of the phone's that cannot be read gets a popup")
    func unreadableEntry() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        func deliver(_ entries: String, as name: String) throws {
            let vault = try desktop.must(
                Checkout.root + "/Tests/Peers/write_aegis.py", password, input: entries)
            try writeFile("\(desktop.home)/Sync/\(name)", vault)
        }
        try deliver("u0 Acme \(rfcKey)", as: "1.json")
        try desktop.must("checkem", "follow", desktop.home + "/Sync", "--password-stdin", input: password)
        try desktop.startDaemon()
        try deliver("u0 Acme \(rfcKey)\nu1 Broken !!!", as: "2.json")
        #expect(try monitor.wait(for: "From your phone").body.contains("1 entry cannot be read"))
    }
}
