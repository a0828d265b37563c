import Access
import Context
import Helpers
import Icons
import OpenVault
import Platform
import Sealing
import Support
import Vault

/// A recovery key that has just been made. This is the only place where its secret half ever is.
package struct RecoverySheet: Sendable {
    package static let purpose: Message =
        "A recovery key opens your lock and your backups if you forget the password. Keep it on paper, away from this computer."

    package let key: String
    fileprivate let backupFolder: String?
    fileprivate let day: Message

    package func qrCode() throws(Failure) -> QRMatrix { try QRMatrix(encoding: key) }

    /// One page to print.
    package func pdf() throws -> [UInt8] {
        let place =
            backupFolder.map { Message("In {folder}, on the computer that made this sheet.", ["folder": $0]) }
            ?? "They were off when this sheet was made. Once they are on, write their folder here."
        let sections: [(Message, Message)] = [
            (
                "Keep it safe",
                "Whoever has this key and your computer or your backups can make your codes. Print this sheet, and delete the file. The key outlasts a new password."
            ),
            ("Your backups", place),
            (
                "If you forget the password",
                "In Check 'em, choose “Forgot the Password?” and then “Recovery Key”. In a terminal, run “checkem lock --change-password”, and give this key as the password."
            ),
            (
                "On a new computer",
                "1. Install Check 'em, and bring the folder of your backups there.\n2. Choose “Recover”, or run “checkem recover FOLDER”.\n3. Give this key as the password, in any case and spacing.\n4. Choose a new password."
            ),
        ]
        let page = PrintedPage(
            title: Message("Check 'em Recovery Key").localized,
            subtitle: Message("Made on {day}", ["day": day]).localized, key: key,
            code: try qrCode(),
            sections: sections.map { PrintedPage.Section(heading: $0.localized, text: $1.localized) })
        let outcome = try Subprocess.run(
            [IconFetcher.helper(), "--page"], input: Array(JSON.encode(page, style: .line).utf8))
        guard outcome.succeeded else { throw Failure(.cannotDrawSheet) }
        return outcome.output
    }
}

extension Context {
    package func hasRecoveryKey() throws -> Bool { try !vault.recoveryRecipients().isEmpty }

    /// Makes a recovery key in place of any other. With the lock on, replacing one takes the lock's `password`.
    package func makeRecoveryKey(for outlet: Outlet, password: String?) throws -> RecoverySheet {
        try vault.prepare()
        if let password { try unlock(password: password) }
        _ = try open(quietly: true).contents(for: .secret, to: outlet)
        let key = RecoveryKey()
        if try hasRecoveryKey() {
            try vault.replaceRecoveryRecipients(with: key.recipient, password: password)
        } else {
            try vault.addRecoveryRecipients([key.recipient])
        }
        let folder = backupStatus.folder
        // The key is in force by now, and must reach the user whatever becomes of the backup.
        do { if folder != nil { _ = try AutomaticBackup(self).run() } } catch {
            warn(Failure(error).at(.cannotBackUp))
        }
        return RecoverySheet(
            key: key.text, backupFolder: folder.map(Paths.abbreviated),
            day: LocalCalendar.system().date(of: now))
    }
}
