import Accounts
import BackupPolicy
import Gets
import PhoneSync
import Testing

/// 2027-03-14T15:09:26Z.
private let now = 1_805_036_966
private let day = 86400

@Test("A change to an account is backed up at once, and catches alone once a day")
func due() throws {
    let account = try Account(uri: "otpauth://hotp/Acme:ada?secret=JBSWY3DPEHPK3PXP&counter=1")
    let caught = [Catch(time: now, code: "555555", kind: "sexts", of: account)]
    func due(
        _ accounts: [Account], _ catches: [Catch] = [], in folder: String = "/b", at time: Int = now + 60
    )
        -> Int?
    {
        let last = BackupRecord(
            folder: "/b", name: "", time: now, digest: ContentDigest(accounts: [account], catches: []),
            folderIsMountPoint: false, lastWhole: nil)
        return BackupRecord.due(
            after: last, of: ContentDigest(accounts: accounts, catches: catches), in: folder, now: time)
    }
    #expect(due([account]) == nil && due([]) == nil)
    #expect(due([account], in: "/c") == now + 60)
    #expect(due([account], caught) == now + day)
    #expect(due([account], caught, at: now + 2 * day) == now + 2 * day)
    #expect(due([account], caught, at: now - day) == now - day)
    let edits: [(inout Account) -> Void] = [
        { $0.counter += 1 }, { $0.name = "bob" }, { $0.issuer = "Other" }, { $0.details.note = "n" },
        { $0.details.groups = ["g"] }, { $0.details.isFavourite = true }, { $0.details.alias = "a" },
    ]
    for edit in edits {
        var edited = account
        edit(&edited)
        #expect(due([edited]) == now + 60)
    }
}

@Test("Pruning keeps the newest, the last of each month, and whatever is not this installation's")
func pruning() {
    let names = BackupNames(tag: "mine")
    let own = [
        "20270105-080000", "20270131-235959", "20270201-000000", "20270301-100000", "20270302-100000",
        "20270303-100000",
    ]
    .map { "checkem-backup-\($0)-mine.json" }
    let others = [
        "checkem-backup-20270101-000000-other.json", "aegis-backup-20270101-000000.json",
        "checkem-backup-20270101-000000-copy-mine.json", "notes.txt",
    ]
    #expect(names.surplus(among: others + own.reversed(), keeping: 2) == [own[0], own[3]])
    #expect(names.surplus(among: own, keeping: 6).isEmpty)
    #expect(names.next(at: now, among: own) == "checkem-backup-20270314-150926-mine.json")
    #expect(names.next(at: 0, among: own) == "checkem-backup-20270303-100001-mine.json")
}

@Test("Drafts, conflict copies and our own backups are not a phone's")
func candidates() {
    let names = [
        "aegis-backup-1.json", ".syncthing.aegis-backup-2.json.tmp", ".aegis.json", "checkem-backup-1.json",
        "a.sync-conflict-20270101-000000-ABC.json", "a (conflicted copy 2027-01-01).json", "vault.json",
    ]
    let files = names.enumerated().map { PhoneFile(name: $1, modified: $0) }
    #expect(PhoneFile.candidates(among: files).map(\.name) == ["vault.json", "aegis-backup-1.json"])
}

@Test("A vault that is put back, or comes late, is no news; one from another time zone is")
func replays() {
    var log = PhoneFileLog()
    func admit(_ stamp: String, _ nonce: String, modified: Int) -> Bool {
        log.admit(
            PhoneFile(name: "aegis-backup-\(stamp).json", modified: (now + modified) * 1000), nonce: nonce,
            nowMilliseconds: (now + 100) * 1000)
    }
    #expect(admit("20270314-150000", "a", modified: 0))
    #expect(!admit("20270314-150100", "a", modified: 10))
    #expect(!admit("20270314-140000", "b", modified: -3600))
    #expect(!admit("20270101-000000", "c", modified: 20))
    #expect(admit("20270314-070000", "d", modified: 30))
    #expect(admit("20990101-000000", "e", modified: 9999 * day))
    #expect(admit("20270314-151100", "f", modified: 100))
}
