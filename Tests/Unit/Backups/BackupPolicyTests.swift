import Accounts
import BackupPolicy
import Gets
import PhoneSync
import Testing

/// 2027-03-14T15:09:26Z.
private let now = 1_805_036_966
private let day = 86400

@Test("A change to an account and a catch are both backed up at once")
func due() throws {
    let account = try Account(uri: "otpauth://hotp/Acme:ada?secret=JBSWY3DPEHPK3PXP&counter=1")
    var last = BackupRecord(
        folder: "/b", name: "", time: now, digest: ContentDigest(accounts: [account], catches: []))
    func isDue(_ accounts: [Account], _ catches: [Catch] = [], in folder: String = "/b") -> Bool {
        BackupRecord.isDue(after: last, of: ContentDigest(accounts: accounts, catches: catches), in: folder)
    }
    // An earlier release's record does not say whether its folder leaves the disk.
    #expect(isDue([account]))
    last.leavesDisk = false
    #expect(!isDue([account]))
    #expect(!isDue([]))
    #expect(isDue([account], in: "/c"))
    #expect(isDue([account], [Catch(time: now, code: "555555", kind: "sexts", of: account)]))
    let edits: [(inout Account) -> Void] = [
        { $0.counter += 1 }, { $0.name = "bob" }, { $0.issuer = "Other" }, { $0.details.note = "n" },
        { $0.details.groups = ["g"] }, { $0.details.isFavourite = true }, { $0.details.alias = "a" },
        { $0.details.history.earlierNotes = ["n"] },
    ]
    for edit in edits {
        var edited = account
        edit(&edited)
        #expect(isDue([edited]))
    }
}

@Test(
    "A backup goes only if one that stays holds all that it holds, and never the newest or the last of a month"
)
func pruning() throws {
    let times = [
        "20270105-080000", "20270131-235959", "20990201-000000", "20270301-100000", "20270302-100000",
        "20270303-100000", "20270304-100000", "20270305-100000",
    ]
    let own = times.enumerated().map { "checkem-backup-\($1)-mine-00000\($0 + 1).json" }
    let others = [
        "checkem-backup-20270101-000000-other.json", "aegis-backup-20270101-000000.json",
        "checkem-backup-20270101-000000-copy-mine.json", "notes.txt",
    ]
    let names = [BackupName](among: others + own.reversed())
    /// Each letter is one backup's note, and "-" one that cannot be opened.
    func surplus(_ notes: String, keeping count: Int = 2) throws -> [Int] {
        var account = try Account(uri: "otpauth://hotp/Acme:ada?secret=JBSWY3DPEHPK3PXP")
        return names.surplus(tag: "mine", keeping: count) { name in
            var contents = BackupContents()
            account.details.note = String(Array(notes)[name.number - 1])
            account.counter = UInt64(name.number)
            contents.accounts = [account]
            return account.details.note == "-" ? nil : contents
        }.map(\.number)
    }
    #expect(try surplus("aaaaaaaa") == [6, 5, 4, 1])
    #expect(try surplus("aaaaaaab") == [6, 5, 4, 1])
    #expect(try surplus("aaaaaabb") == [])
    #expect(try surplus("aaaa-aaa") == [6])
    #expect(try surplus("aaaaaaa-") == [])
    #expect(try surplus("aaaaaaaa", keeping: 8) == [])
    #expect(names.nextName(tag: "mine", at: now) == "checkem-backup-20270314-150926-mine-000009.json")
}

@Test("Drafts and conflict copies are no backups")
func candidates() {
    let names = [
        "aegis-backup-1.json", ".syncthing.aegis-backup-2.json.tmp", ".aegis.json", "notes.txt",
        "a.sync-conflict-20270101-000000-ABC.json", "a (conflicted copy 2027-01-01).json", "vault.json",
    ]
    let files = names.enumerated().map { PhoneFile(name: $1, modified: $0) }
    #expect(PhoneFile.candidates(among: files).map(\.name) == ["vault.json", "aegis-backup-1.json"])
}

@Test(
    "Each app's way to write the time in a name is read",
    arguments: [
        "aegis-backup-20270314-150926.json", "backup-2027-03-14_150926.stratum",
        "ente-auth-daily-backup-2027-03-14_15-09-26.json",
        "ente-auth-manual-backup-work 2-2027-03-14_15-09-26.json",
        "checkem-backup-20270314-150926-00112233-000017.json",
    ])
func stamps(name: String) { #expect(stampedTime(in: name) == now) }

@Test("A vault that is put back or comes late is no news, and one whose name and time disagree is in doubt")
func replays() {
    var log = PhoneFileLog()
    func admit(_ name: String, _ nonce: String, modified: Int) -> PhoneFileLog.Age {
        log.admit(
            PhoneFile(name: "aegis-\(name).json", modified: (now + modified) * 1000), nonce: nonce,
            nowMilliseconds: (now + 100) * 1000)
    }
    #expect(admit("backup-20270314-150000", "a", modified: 0) == .newer)
    #expect(admit("backup-20270314-150100", "a", modified: 10) == .older)
    #expect(admit("backup-20270314-140000", "b", modified: -3600) == .older)
    #expect(admit("backup-20270101-000000", "c", modified: 20) == .older)
    #expect(admit("backup-20270314-070000", "d", modified: 30) == .doubtful)
    #expect(admit("backup-20990101-000000", "e", modified: 9999 * day) == .doubtful)
    #expect(admit("export-20270314-151000", "f", modified: 90) == .doubtful)
    #expect(admit("backup-20270314-150500", "g", modified: 50) == .newer)
    #expect(log.lastBackupTime == now + 50)
}
