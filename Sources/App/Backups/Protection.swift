import Accounts
import Context
import Names
import Platform
import Support

/// The keys that are known to have left this disk, by their fingerprints.
struct OtherCopies: Codable, Equatable {
    /// Those in the last backup that went to a synced folder or another device.
    var backedUp: Set<UInt64> = []
    /// Those that the user has scanned into a phone.
    var sentToPhone: Set<UInt64> = []

    /// A damaged record counts as empty, which errs on the side of a warning.
    static func read(_ locations: Locations) -> OtherCopies {
        (try? locations.file(.copies).read()) ?? OtherCopies()
    }

    static func record(backedUp accounts: [Account], in locations: Locations) throws(Failure) {
        var copies = read(locations)
        copies.backedUp = Set(accounts.map(\.credential.fingerprint))
        try locations.file(.copies).set(copies)
    }
}

/// Which accounts would outlive this disk. It touches neither the keyring nor the backups' folder.
package struct Protection: Sendable {
    private let copies: OtherCopies
    private let phone: PhoneKeys?
    /// Whether backups work and leave this disk, so that a new account is safe within seconds.
    package let backupsLeaveDisk: Bool

    package init(_ status: BackupStatus, phone: PhoneKeys?, in locations: Locations) {
        copies = OtherCopies.read(locations)
        self.phone = phone
        let last = try? status.lastBackup.read()
        backupsLeaveDisk =
            last?.leavesDisk == true && last?.folder == status.folder && status.failure(of: .backup) == nil
    }

    package init(_ context: Context) {
        self.init(context.backupStatus, phone: PhoneKeys(context), in: context.locations)
    }

    /// Whether a followed phone has it, or the user has sent it to one.
    package func isOnPhone(_ account: AccountInfo) -> Bool {
        phone?.contains(account) == true || copies.sentToPhone.contains(account.fingerprint)
    }

    /// The accounts of which no copy is known anywhere but on this disk.
    package func onlyHere(among accounts: [AccountInfo]) -> [AccountInfo] {
        accounts.filter { !isOnPhone($0) && !copies.backedUp.contains($0.fingerprint) }
    }
}

extension Context {
    /// Records that the user has scanned these accounts into a phone.
    package func recordSentToPhone(_ accounts: [AccountInfo]) throws(Failure) {
        var copies = OtherCopies.read(locations)
        copies.sentToPhone.formUnion(accounts.map(\.fingerprint))
        try locations.file(.copies).set(copies)
    }
}
