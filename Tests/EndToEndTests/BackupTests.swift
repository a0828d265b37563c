import Accounts
import Foundation
import Icons
import TestSupport
import Testing

private let password = "correct horse battery"

private func key(_ number: Int) -> String { "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PX\(Array("ABCDEFGH")[number])" }
private func uri(_ issuer: String, _ number: Int) -> String {
    "otpauth://totp/\(issuer):ada?secret=\(key(number))"
}

extension TestDesktop {
    fileprivate var backupFolder: String { home + "/My Backups" }

    fileprivate var backups: [String] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: backupFolder)) ?? []
        return names.sorted().map { "\(backupFolder)/\($0)" }
    }

    fileprivate func turnBackupsOn() throws {
        try must("checkem", "backup", "--to", backupFolder, "--password-stdin", input: password)
    }

    /// By a reader that is not ours.
    fileprivate func waitForBackup(of issuers: String...) throws {
        var read: String?
        try waitUntil("the newest backup has \(issuers)") {
            guard let newest = backups.last, newest != read else { return false }
            read = newest
            let output = try run([Checkout.root + "/Tests/Peers/read_aegis.py", newest], input: password)
            return output.status == 0 && output.rows.map { $0["issuer"] as? String } == issuers
        }
    }

    fileprivate func phoneVault(_ entries: [String], of vault: String = "phone") throws -> String {
        try must(
            Checkout.root + "/Tests/Peers/write_aegis.py", password, vault,
            input: entries.joined(separator: "\n"))
    }
}

@Suite("Backups, loss and the phone")
struct BackupTests {
    @Test("Every change by any program is backed up, and one import brings everything back")
    func roundTrip() throws {
        let desktop = try TestDesktop()
        try desktop.writeConfig("[backup]\nkeep = 2\n")
        try desktop.store(Account.lasting())
        try desktop.must("checkem", "collect")
        #expect(try desktop.checkem("doctor").out.contains(/! +backups +your accounts have no backup/))
        let short = try desktop.checkem(
            "backup", "--to", desktop.backupFolder, "--password-stdin", input: "abc")
        #expect(short.status == 0 && short.err.contains("short enough to be guessed"))
        try desktop.turnBackupsOn()
        #expect(try readFile(desktop.configPath).contains("folder = \"~/My Backups\""))
        #expect(try !desktop.shell("secret-tool search --all application checkem 2>&1").contains(password))

        try desktop.startDaemon()
        try desktop.store(uri("Bank", 1) + "&checkem-note=recovery&checkem-group=Money&order=-5", id: "bank")
        try desktop.waitForBackup(of: "Bank", "Acme")
        try desktop.must("checkem", "rename", "bank", "--issuer", "Credit")
        try desktop.waitForBackup(of: "Credit", "Acme")
        try waitUntil("the oldest are pruned, but for the last of a month that has just ended") {
            let months = desktop.backups.map { $0.firstMatch(of: /checkem-backup-\d{6}/)?.output }
            return months.count == 2 || months.count == 3 && months[0] != months[1]
        }
        #expect(try desktop.status["last_backup"] is Int)

        let empty = try TestDesktop()
        try empty.must(
            "checkem", "import", "--password-stdin", #require(desktop.backups.last), input: password)
        #expect(try empty.listed("issuer") == ["Credit", "Acme"])
        #expect(try empty.caughtCodes == desktop.caughtCodes && empty.caughtCodes.count == 1)
        let links = try empty.must("checkem", "export", "--format", "uris")
        #expect(links.contains("checkem-note=recovery") && links.contains("checkem-group=Money"))
    }

    @Test("A folder that is missing is reported once, is not made anew, and is caught up with")
    func missingFolder() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store(uri("Acme", 0), id: "a")
        try desktop.turnBackupsOn()
        try desktop.must("mv", desktop.backupFolder, desktop.home + "/away")
        let daemon = try desktop.startDaemon()
        try desktop.store(uri("Bank", 1), id: "b")
        #expect(try monitor.wait(for: "No backup was made").body.contains("is missing"))
        #expect(try desktop.checkem("doctor").out.contains(/✗ +backups +the backup folder .* is missing/))
        daemon.signal(SIGTERM)
        try desktop.waitForStatus("running", false)
        let second = try desktop.startDaemon()
        try waitUntil("it has tried again") { second.err.contains("is missing") }
        try desktop.must("mv", "-T", desktop.home + "/away", desktop.backupFolder)
        try desktop.waitForBackup(of: "Acme", "Bank")
        #expect(monitor.popups(with: "No backup was made").count == 1)
    }

    @Test("Accounts that vanish are missed everywhere, and their backup is never pruned")
    func loss() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.writeConfig("[backup]\nkeep = 1\n")
        for (number, id) in ["Acme", "Bank", "Club", "Door"].enumerated() {
            try desktop.store(uri(id, number), id: id)
        }
        try desktop.turnBackupsOn()
        try desktop.must("checkem", "remove", "Club", "--yes")
        try desktop.must("checkem", "remove", "Door", "--purge", "--yes")
        #expect(try desktop.checkem("list").err == "")
        let whole = try #require(desktop.checkem("backup", "--json").object["file"] as? String)
        let name = String(whole.dropFirst(desktop.home.count))

        try desktop.startDaemon()
        try desktop.must("secret-tool", "clear", "application", "checkem", "id", "Bank")
        #expect(try monitor.wait(for: "Accounts are missing").body.contains(name))
        try desktop.waitForBackup(of: "Acme")
        try desktop.must("secret-tool", "clear", "application", "checkem", "id", "Acme")
        try waitUntil("the command has both") { try desktop.checkem().err.contains("2 accounts that were") }
        let bare = try desktop.checkem()
        #expect(!bare.out.contains("Welcome") && bare.err.contains(name))
        #expect(try desktop.checkem("doctor").out.contains(/✗ +keyring +2 accounts/))

        try desktop.must("checkem", "import", "--password-stdin", whole, input: password)
        #expect(try desktop.checkem("list").err == "")
        try desktop.shell("secret-tool clear application checkem type account")
        #expect(try desktop.must("checkem", "doctor", "--forget-lost") == "Forgot 2 missing accounts")
        try waitUntil("all is as new") { try desktop.must("checkem").contains("Welcome") }
    }

    @Test("What the phone changes arrives, and bad deliveries change nothing")
    func following() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let folder = desktop.home + "/Sync"
        let six = (0..<6).map { "u\($0) Site\($0) \(key($0))" }
        let first = try desktop.phoneVault(six)
        try writeFile(folder + "/1.json", first)
        #expect(try desktop.checkem("follow", folder, "--password-stdin", input: "wrong").status == 1)
        #expect(
            try desktop.must("checkem", "follow", folder, "--password-stdin", input: password).hasPrefix(
                "Added Site0"))
        #expect(
            try desktop.checkem("backup", "--to", folder + "/ours", "--password-stdin", input: password)
                .status == 1)
        try desktop.must("checkem", "rename", "Site1", "--name", "bob")

        try desktop.startDaemon()
        let edited = ["u0 Renamed \(key(0))", "u1 Site1 \(key(7)) a note"] + six[2..<5]
        try writeFile(folder + "/2.json", desktop.phoneVault(edited))
        #expect(try monitor.wait(for: "From your phone").summary.hasSuffix("2 changed, 1 removed"))
        #expect(try desktop.listed("name") == ["ada", "bob", "ada", "ada", "ada"])
        let time = "@1800000000"
        #expect(
            try desktop.must("checkem", "code", "Site1", "--at", time)
                == desktop.must("oathtool", "--totp", "-b", key(7), "--now", time))

        let other = try desktop.phoneVault([six[0]])
        let bad = [
            "empty.json": "", "cut.json": String(other.dropLast(40)), "1.json": first, "again.json": first,
            "a.sync-conflict-20270101-000000-ABC.json": other, "none.json": try desktop.phoneVault([]),
            "plain.json": try desktop.must("checkem", "export", "--plain"),
            "foreign.json": try desktop.phoneVault([six[0]], of: "another"),
        ]
        for (name, text) in bad { try writeFile("\(folder)/\(name)", text) }
        #expect(try desktop.checkem("follow", "--json").object["changed"] as? [String] == [])
        #expect(try desktop.listed("issuer") == ["Renamed", "Site1", "Site2", "Site3", "Site4"])

        try writeFile(folder + "/3.json", desktop.phoneVault([edited[0]]))
        try monitor.wait(for: "4 accounts left the phone at once")
        #expect(try desktop.checkem("follow").status == 1 && desktop.listed("issuer").count == 5)
        try desktop.must("checkem", "follow", "--yes")
        #expect(try desktop.listed("issuer") == ["Renamed"] && desktop.checkem("list").err == "")
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder).count == bad.count + 2)
        try desktop.must("checkem", "follow", "--off")
        #expect(try !readFile(desktop.configPath).contains("\n[[follow]]"))
    }

    @Test("What was added is there after the keyring is killed", arguments: ["kwallet", "keepassxc"])
    func saved(by provider: String) throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        try desktop.control("start \(provider)")
        let added = try desktop.checkem("add", input: uri("Acme", 0))
        #expect(added.status == 0 && !added.err.contains("not known"))
        let owner = try desktop.must(
            "busctl", "--user", "call", "org.freedesktop.DBus", "/", "org.freedesktop.DBus",
            "GetConnectionUnixProcessID", "s", "org.freedesktop.secrets")
        try desktop.shell("kill -KILL \(owner.dropFirst("u ".count))")
        try desktop.control("restart \(provider)")
        #expect(try desktop.listed("issuer") == ["Acme"])
    }
}
