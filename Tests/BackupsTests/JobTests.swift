import BackupPolicy
import Backups
import Foundation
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
    #expect(keyring.context.backupStatus.failures == [Failure("no key", remedy: .setUpBackups)])
}

@Test("A typo under [gets] stops no backup")
func typoAndBackup() throws {
    let keyring = try keyringWithBackups()
    try keyring.folder.write(
        "config/gets.toml",
        keyring.folder.read("config/gets.toml").replacing("common = false", with: "comon = fals"))
    #expect(try AutomaticBackup(keyring.context).run()?.accounts == 1)
}
