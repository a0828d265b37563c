import Accounts
import BackupPolicy
import Gets
import Support
import Testing

/// A scheduler with a clock, which notes what it does by the second.
private struct Rig {
    var scheduler = BackupScheduler()
    var records = BackupScheduler.Records()
    var log: [String] = []
    private var now = 0
    private var alarm: Int?

    init(folder: String? = "/b", phones: [String] = []) throws {
        records.backupFolder = folder
        records.followedFolders = phones
        send(.recordsRead(records))
        try read()
    }

    static func digest(counter: Int, catches: Int = 0) throws -> ContentDigest {
        let account = try Account(uri: "otpauth://hotp/Acme:ada?secret=JBSWY3DPEHPK3PXP&counter=\(counter)")
        return ContentDigest(
            accounts: [account],
            catches: (0..<catches).map { Catch(time: $0, code: "555555", kind: "sexts", of: account) })
    }

    mutating func read(counter: Int = 0, catches: Int = 0, hasKey: Bool = true, lost: Int = 0) throws {
        send(
            .keyringRead(
                BackupScheduler.Contents(
                    digest: try Self.digest(counter: counter, catches: catches), hasBackupKey: hasKey,
                    lost: lost)))
    }

    mutating func succeed(counter: Int = 0) throws {
        records.lastBackup = BackupRecord(
            folder: "/b", name: "", time: now / 1000, digest: try Self.digest(counter: counter))
        records.lastBackup?.leavesDisk = true
        send(.recordsRead(records))
        send(.jobEnded(.backup, nil))
    }

    mutating func run(until second: Int) {
        while let alarm, alarm <= second * 1000 {
            now = alarm
            send(.woke)
        }
        now = second * 1000
    }

    mutating func send(_ event: BackupScheduler.Event) {
        for effect in scheduler.handle(event, at: now) {
            switch effect {
            case .run(let job): log.append("\(now / 1000) \(job)")
            case .warn(_, let failure): log.append(failure == nil ? "withdraw" : "warn")
            case .warnOfLoss(let count): log.append("lost \(count)")
            case .setAlarm(let time): alarm = time
            }
        }
    }
}

@Test("Changes in a row make one backup, and one during a backup makes one more")
func settling() throws {
    var rig = try Rig()
    try rig.read(counter: 1)
    rig.run(until: 5)
    try rig.read(counter: 2)
    rig.run(until: 10)
    try rig.succeed(counter: 1)
    try rig.succeed(counter: 2)
    rig.run(until: 1_000_000)
    #expect(rig.log == ["1 backup", "10 backup"])
}

@Test("A catch is backed up as promptly as an account")
func catchesAlone() throws {
    var rig = try Rig()
    rig.run(until: 2)
    try rig.succeed()
    try rig.read(catches: 1)
    rig.run(until: 100_000)
    #expect(rig.log == ["1 backup", "3 backup"])
}

@Test("A failure is told once, tried again ever more seldom, and taken back when backups are turned off")
func retries() throws {
    var rig = try Rig()
    for second in [1, 2, 4, 8] {
        rig.run(until: second)
        rig.send(.jobEnded(.backup, Failure(.cannotWrite, ["path": "\(second).json"])))
    }
    rig.send(.recordsRead(BackupScheduler.Records()))
    rig.run(until: 1000)
    #expect(rig.log == ["1 backup", "warn", "2 backup", "4 backup", "8 backup", "withdraw"])
    #expect(rig.scheduler.failures.isEmpty)
}

@Test("A failure that needs the user waits for the keyring to change")
func missingKey() throws {
    var rig = try Rig()
    try rig.read(hasKey: false)
    rig.run(until: 1)
    rig.send(.jobEnded(.backup, Failure(.noBackupKey)))
    rig.run(until: 1000)
    try rig.read()
    rig.run(until: 2000)
    #expect(rig.log == ["1 backup", "warn", "1001 backup"])
}

@Test("A backup that does not match what was asked for is not made again and again")
func mismatch() throws {
    var rig = try Rig()
    rig.run(until: 1)
    try rig.succeed(counter: 7)
    rig.run(until: 1000)
    #expect(rig.log == ["1 backup"])
}

@Test("The phone is followed when the keyring opens and when its folder changes, and not while it is closed")
func following() throws {
    var rig = try Rig(folder: nil, phones: ["/phone"])
    rig.run(until: 5)
    rig.send(.jobEnded(.follow, nil))
    rig.send(.phoneFolderChanged)
    rig.run(until: 10)
    rig.send(.jobEnded(.follow, nil))
    rig.send(.keyringRead(nil))
    rig.send(.phoneFolderChanged)
    rig.run(until: 20)
    try rig.read(lost: 2)
    rig.run(until: 30)
    #expect(rig.log == ["1 follow", "6 follow", "lost 2", "21 follow"])
}
