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
    @Test(
        "What the phone sent while the lock was closed is applied as it opens, and told",
        arguments: [true, false])
    func followingWhileClosed(hasDaemon: Bool) throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let folder = desktop.home + "/Sync"
        let entries = (0..<3).map { "u\($0) Site\($0) \(key($0))" }
        try writeFile(folder + "/1.json", desktop.phoneVault(entries))
        try desktop.must("checkem", "follow", folder, "--password-stdin", input: password)
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "lock")
        if hasDaemon { try desktop.startDaemon() }
        try writeFile(folder + "/2.json", desktop.phoneVault(Array(entries.dropLast())))

        let unlock = try desktop.checkem("unlock", "--password-stdin", input: TestDesktop.lockPassword)
        #expect(try desktop.listed("issuer") == ["Site0", "Site1"])
        #expect(unlock.err.contains("from your phone: 1 removed") == !hasDaemon)
        if hasDaemon {
            #expect(try monitor.wait(for: "Removed Site2").summary == "From your phone: 1 removed")
        }
    }

    @Test("Every change by any program is backed up, and one import brings everything back")
    func roundTrip() throws {
        let desktop = try TestDesktop()
        try desktop.writeConfig("[backup]\nkeep = 2\n")
        try desktop.store(Account.lasting())
        try desktop.must("checkem", "collect")
        #expect(try desktop.checkem("doctor").out.contains(/! +backups +your accounts have no backup/))
        let short = try desktop.checkem(
            "backup", "--to", desktop.backupFolder, "--password-stdin", input: "abc")
        #expect(short.status == 0)
        #expect(short.err.contains("short enough to be guessed"))
        try desktop.turnBackupsOn()
        #expect(try readFile(desktop.configPath).contains("folder = \"~/My Backups\""))
        #expect(try !desktop.shell("secret-tool search --all application checkem 2>&1").contains(password))

        try desktop.startDaemon()
        try desktop.store(uri("Bank", 1) + "&checkem-note=recovery&checkem-group=Money&order=-5", id: "bank")
        // Aegis cannot hold so long a period as Acme's, so that is no entry.
        try desktop.waitForBackup(of: "Bank")
        try desktop.must("checkem", "rename", "bank", "--issuer", "Credit")
        try desktop.waitForBackup(of: "Credit")
        try waitUntil("one is pruned, and that under another password stays") {
            let months = Set(desktop.backups.map { $0.firstMatch(of: /checkem-backup-\d{6}/)?.output })
            return desktop.backups.count == 3 || months.count > 1
        }
        #expect(try desktop.status["last_backup"] is Int)

        let empty = try TestDesktop()
        try empty.must(
            "checkem", "import", "--password-stdin", #require(desktop.backups.last), input: password)
        #expect(try empty.listed("issuer") == ["Credit", "Acme"])
        #expect(try empty.caughtCodes == desktop.caughtCodes)
        #expect(try empty.caughtCodes.count == 1)
        let links = try empty.must("checkem", "export", "--format", "uris")
        #expect(links.contains("checkem-note=recovery"))
        #expect(links.contains("checkem-group=Money"))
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
        let name = "recovered from the backups in ~/My Backups"

        try desktop.startDaemon()
        try desktop.must("secret-tool", "clear", "application", "checkem", "id", "Bank")
        #expect(try monitor.wait(for: "Accounts are missing").body.contains(name))
        try desktop.waitForBackup(of: "Acme")
        try desktop.must("secret-tool", "clear", "application", "checkem", "id", "Acme")
        try waitUntil("the command has both") { try desktop.checkem().err.contains("2 missing accounts") }
        let bare = try desktop.checkem()
        #expect(!bare.out.contains("Welcome"))
        #expect(bare.err.contains(name))
        #expect(try desktop.checkem("doctor").out.contains(/✗ +keyring +2 missing accounts/))

        #expect(desktop.backups.contains(whole))
        try desktop.must("checkem", "recover", "--password-stdin", input: password)
        #expect(try Set(desktop.listed("id")) == ["Acme", "Bank"])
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
        #expect(try desktop.checkem("follow").status == 1)
        #expect(try desktop.listed("issuer").count == 5)
        try desktop.must("checkem", "follow", "--yes")
        #expect(try desktop.listed("issuer") == ["Renamed"])
        #expect(try desktop.checkem("list").err == "")
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder).count == bad.count + 2)
        try desktop.must("checkem", "follow", "--off")
        #expect(try !readFile(desktop.configPath).contains("\n[[follow]]"))
    }

    @Test("One command brings back a lost home, and backups and following go on")
    func lostHome() throws {
        let desktop = try TestDesktop()
        let drive = try Scratch()
        try writeFile(
            drive["phone/1.json"], desktop.phoneVault(["u0 Phone \(key(0))", "u1 Unwanted \(key(1))"]))
        try desktop.must("checkem", "follow", drive["phone"], "--password-stdin", input: password)
        #expect(
            try desktop.checkem("add", input: uri("Own", 2) + "&algorithm=SHA384").err.contains(
                "your phone does not have it"))
        try desktop.must(
            "checkem", "edit", "own", "--icon", Checkout.root + "/packaging/org.checkem.Checkem.svg",
            "--note-stdin", input: "4711")
        try desktop.shell("checkem remove unwanted --yes; checkem gets enable palindrome")
        try desktop.must("checkem", "backup", "--to", drive["backups"], "--password-stdin", input: password)
        #expect(try desktop.checkem("list", "--json").rows.map { $0["on_phone"] as? Bool } == [true, false])
        let picture =
            "checkem list --at @1 --json; checkem list --removed --at @1 --json; checkem show own; checkem check --json"
        let before = try desktop.shell(picture)

        try desktop.shell("secret-tool clear application checkem; rm -r ~/.config/checkem ~/.local/*/checkem")
        #expect(
            try desktop.checkem("recover", drive["backups"], "--password-stdin", input: "wrong").status == 1)
        let recovered = try desktop.checkem("recover", drive["backups"], "--password-stdin", input: password)
        #expect(recovered.out.hasPrefix("Recovered 2 accounts, 1 removed account"))
        #expect(try desktop.shell(picture) == before)

        try desktop.startDaemon()
        try writeFile(
            drive["phone/2.json"],
            desktop.phoneVault(["u0 Phone \(key(0))", "u1 Unwanted \(key(1))", "u3 New \(key(3))"]))
        try waitUntil("a backup has the phone's news") {
            try desktop.checkem("backup", "--verify", "--json", "--password-stdin", input: password).object[
                "accounts"] as? Int == 3
        }
        #expect(try desktop.listed("issuer") == ["Phone", "Own", "New"])
        #expect(try desktop.status["last_phone_backup"] is Int)
    }

    @Test("A newest backup that is emptied is a fault, and is written again")
    func damagedBackup() throws {
        let desktop = try TestDesktop()
        try desktop.store(uri("Acme", 0), id: "a")
        try desktop.turnBackupsOn()
        try writeFile(desktop.backups[0], "")
        #expect(try desktop.checkem("doctor").out.contains(/✗ +backups +the newest backup is damaged/))
        try desktop.startDaemon()
        try desktop.waitForBackup(of: "Acme")
        try writeFile(desktop.backups[1], "")
        try waitUntil("it is written once more") { desktop.backups.count == 3 }
    }

    @Test(
        "A second laptop follows the first one's backups, and one with the same keyring keeps its own password"
    )
    func secondLaptop() throws {
        let first = try TestDesktop()
        let second = try TestDesktop()
        try first.store("otpauth://hotp/Vpn:ada?secret=\(rfcKey)&counter=7", id: "vpn")
        try first.store(uri("Acme", 0), id: "a")
        try first.turnBackupsOn()
        try second.must("checkem", "follow", first.backupFolder, "--password-stdin", input: password)
        #expect(try second.listed("counter") == ["", "7"])
        let sharer = "export XDG_STATE_HOME=~/state XDG_CONFIG_HOME=~/config"
        try first.shell(
            "\(sharer); echo another password | checkem backup --to ~/Other --password-stdin; checkem backup --off"
        )
        try first.must("checkem", "edit", "acme", "--key", input: rfcKey)
        try first.must("checkem", "backup")
        try first.waitForBackup(of: "Acme", "Vpn")
        #expect(try second.must("checkem", "follow") == "Changed Acme (ada)")
        #expect(try second.must("checkem", "code", "acme", "--at", "@59") == "287082")
    }

    @Test(
        "A followed folder that is mounted late is noticed",
        .enabled("it needs a mount namespace") {
            try Child(["unshare", "--mount", "true"], environment: [:]).wait().status == 0
        })
    func lateMount() throws {
        let desktop = try TestDesktop()
        try writeFile(desktop.home + "/Sync/1.json", desktop.phoneVault(["u0 Old \(key(0))"]))
        try writeFile(
            desktop.home + "/Drive/2.json", desktop.phoneVault(["u0 Old \(key(0))", "u1 New \(key(1))"]))
        try desktop.must("checkem", "follow", desktop.home + "/Sync", "--password-stdin", input: password)
        try desktop.shell("rm ~/.local/state/checkem/phone-backups.json")
        let daemon = try desktop.startDaemon(["unshare", "--mount", "checkemd"])
        try waitUntil("it has looked once") { try desktop.status["last_phone_backup"] is Int }
        try desktop.shell("nsenter --mount --root --target \(daemon.id) mount -n --bind ~/Drive ~/Sync")
        try waitUntil("the drive's backup is applied") { try desktop.listed("issuer") == ["Old", "New"] }
    }

    @Test("What was added is there after the keyring is killed", arguments: ["kwallet", "keepassxc"])
    func saved(by provider: String) throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        try desktop.control("start \(provider)")
        let added = try desktop.checkem("add", input: uri("Acme", 0))
        #expect(added.status == 0)
        #expect(!added.err.contains("not known"))
        let owner = try desktop.must(
            "busctl", "--user", "call", "org.freedesktop.DBus", "/", "org.freedesktop.DBus",
            "GetConnectionUnixProcessID", "s", "org.freedesktop.secrets")
        try desktop.shell("kill -KILL \(owner.dropFirst("u ".count))")
        try desktop.control("restart \(provider)")
        #expect(try desktop.listed("issuer") == ["Acme"])
    }
}
