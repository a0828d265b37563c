/// All that deals with what earlier releases stored (docs/storage.md). `Context` adds the steps that touch files.
package enum Migrations {
    /// Version 1 stored one backup key under this id, for every installation that shared the keyring.
    package static let sharedBackupKeyID: String = "backups"
    /// The values that the lock's first version sealed begin so, and name no key.
    package static let firstSealedPrefix: String = "checkem-sealed-1:"
    /// Version 1 had this key under `[notify]`. It counts as `daily-best`, unless that is set too.
    package static let dailyLimitKey: String = "daily-limit"
}
