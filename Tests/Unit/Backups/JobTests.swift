import BackupPolicy
import Backups
import Foundation
import Platform
import Support
import TestSupport
import Testing
import Wording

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
    #expect(
        BackgroundJob.backup.run(in: keyring.context).failure == Failure(.folderMissing, ["folder": folder]))
    #expect(keyring.context.backupStatus.failure(of: .backup) == Failure(.folderMissing, ["folder": folder]))
    try FileManager.default.moveItem(atPath: folder + ".away", toPath: folder)
    #expect(BackgroundJob.backup.run(in: keyring.context).failure == nil)
    #expect(keyring.context.backupStatus.failures == [])
}

@Test(
    "A failure that an earlier release stored is still the status",
    arguments: [
        (#"{"message":"no key","remedy":"setUpBackups"}"#, "no key", Remedy.setUpBackups),
        (#"{"other":{"_0":{"message":"no room"}}}"#, "no room", nil),
        (#"{"noBackupKey":{}}"#, "the keyring has no key to write backups with", .recoverKey),
        (#"{"folderMissing":{"folder":"~/B"}}"#, "the backup folder ~/B is missing", nil),
        (
            #"{"removalsHeld":{"count":7}}"#,
            "7 accounts left the phone at once, and nothing was removed here", .answerFollow
        ),
    ])
func storedFailure(stored: String, message: String, remedy: Remedy?) throws {
    let keyring = try keyringWithBackups()
    try keyring.folder.write("state/backup-trouble.json", stored)
    #expect(keyring.context.backupStatus.failures.map(\.message) == [message])
    #expect(keyring.context.backupStatus.failures.map(\.remedy) == [remedy])
}
