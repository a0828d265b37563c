import BackupPolicy
import Backups
import Foundation
import Platform
import Support
import TestSupport
import Testing

private func keyringWithBackups() throws -> MemoryKeyring {
    let keyring = try MemoryKeyring(current: [("a", "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PXP")])
    _ = try AutomaticBackup(keyring.context).turnOn(
        folder: keyring.folder["backups"], password: "correct horse")
    return keyring
}

@Test("A job's failure is its status until it succeeds")
func jobStatus() throws {
    let keyring = try keyringWithBackups()
    let folder = keyring.folder["backups"]
    try FileManager.default.moveItem(atPath: folder, toPath: folder + ".away")
    #expect(BackgroundJob.backup.run(in: keyring.context).failure == .folderMissing(folder: folder))
    #expect(keyring.context.backupStatus.failure(of: .backup) == .folderMissing(folder: folder))
    try FileManager.default.moveItem(atPath: folder + ".away", toPath: folder)
    #expect(BackgroundJob.backup.run(in: keyring.context).failure == nil)
    #expect(keyring.context.backupStatus.failures == [])
}

@Test("A stored failure that has only its words is still the status")
func storedWords() throws {
    let keyring = try keyringWithBackups()
    try keyring.folder.write("state/backup-trouble.json", #"{"message":"no key","remedy":"setUpBackups"}"#)
    #expect(
        keyring.context.backupStatus.failures.map(\.failure) == [Failure("no key", remedy: .setUpBackups)])
}

@Test("A typo under [gets] stops no backup")
func typoAndBackup() throws {
    let keyring = try keyringWithBackups()
    try keyring.folder.write(
        "config/gets.toml",
        keyring.folder.read("config/gets.toml").replacing("common = false", with: "comon = fals"))
    #expect(try AutomaticBackup(keyring.context).run()?.accounts == 1)
}

@Test("Backups go on without gets.toml, until they are turned off")
func replacedConfig() throws {
    let keyring = try keyringWithBackups()
    try keyring.folder.write("config/gets.toml", "")
    #expect(try AutomaticBackup(keyring.context).run()?.accounts == 1)
    try AutomaticBackup(keyring.context).turnOff()
    #expect(keyring.context.backupStatus.folder == nil)
}

@Test("Turning backups on anew changes nothing if the keyring will not take the key")
func failedTurnOn() throws {
    let keyring = try keyringWithBackups()
    let config = try keyring.folder.read("config/gets.toml")
    keyring.writesUntilKill = 0
    #expect(throws: TestFailure.self) {
        try AutomaticBackup(keyring.context).turnOn(folder: keyring.folder["other"], password: "forgotten")
    }
    #expect(try keyring.folder.read("config/gets.toml") == config)
    #expect(Files.entries(of: keyring.folder["other"]) == [])
    #expect(try AutomaticBackup(keyring.context).run()?.path.hasPrefix(keyring.folder["backups"]) == true)
    #expect(try Verification(password: "correct horse", in: keyring.context).behind == 0)
}

@Test("The password is asked after once a season, and proving it starts the season anew")
func passwordReminder() throws {
    let keyring = try keyringWithBackups()
    func isSuggested(afterDays days: Int) -> Bool {
        keyring.now += days * 86400
        return BackgroundJob.backup.run(in: keyring.context).suggestsVerifying
    }
    #expect([89, 1, 1, 88].map(isSuggested) == [false, true, false, false])
    #expect(throws: Failure.self) { try Verification(password: "wrong", in: keyring.context) }
    _ = try Verification(password: "correct horse", in: keyring.context)
    #expect([89, 1].map(isSuggested) == [false, true])
}

@Test("A year of HOTP logins leaves the newest ten and the last of each month")
func yearOfLogins() throws {
    let keyring = try keyringWithBackups()
    try keyring.create(.account, id: "vpn", value: "otpauth://hotp/Vpn:ada?secret=GEZDGNBVGY3TQOJQ")
    for _ in 0..<122 {
        keyring.now += 3 * 86400
        _ = try keyring.vault.spendCode(of: keyring.account("vpn"))
        _ = try AutomaticBackup(keyring.context).run()
    }
    #expect((20...23).contains(Files.entries(of: keyring.folder["backups"]).count))
}
