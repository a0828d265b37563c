import Access
import Keyring
import Support
import Vault

/// What a front end may do with the lock. `VaultLock` documents each call. None of them gives out a key.
package protocol Lock {
    func state() throws -> LockState
    func isDamaged() throws -> Bool
    func leavesKeysInClear() throws -> Bool
    func turnOn(password: String) throws
    func changePassword(from old: String, to new: String) throws
    func turnOff(password: String) throws
    func startOver() throws
    func close() throws
    /// Whether this user has it open, by the runtime folder and the kernel alone.
    var isOpen: Bool { get }
    var mayBeOpen: Bool { get }
    var isRemote: Bool { get }
}

extension VaultLock: Lock {
    package var isOpen: Bool { keyStore.isOpen }
    package var mayBeOpen: Bool { keyStore.mayBeOpen }
    package var isRemote: Bool { keyStore.isRemote }
}

extension Context {
    package static let lockWarning: Message =
        "A forgotten password is final: nobody can open the lock without it, nor backups that have the same one. Keep a copy away from this computer."

    /// What the user must do before purged or newly sealed items are really gone from the keyring.
    package var purgeAdvice: Message? { vault.purgeAdvice }

    /// Opens the keyring for writing, creating one on a desktop that has none yet.
    package func prepareKeyring() throws { try vault.prepare() }

    /// How many accounts there should be, for when the keyring cannot say.
    package func accountsLastSeen() throws(Failure) -> Int { try vault.accountsLastSeen() }

    /// Ends the warning of lost accounts, and returns how many there were.
    package func forgetLostAccounts() throws -> Int { try vault.forgetLostAccounts() }

    /// Sets after how many seconds the lock closes by itself, where 0 is never.
    package func setLockTime(_ seconds: Int) throws {
        let old = configFile.read().config.lock.after
        let isWeaker = old != 0 && (seconds == 0 || seconds > old)
        if isWeaker { try vault.lock.require(.destruction) }
        try configFile.update { $0.lock.after = seconds }
    }

    /// The name of the program that provides the Secret Service.
    package func keyringName() throws -> String? { try Keyring(.silent).provider().program }

    package func checkRoomInKeyring() throws { try Keyring(.silent).provider().checkRoomToSave() }
}
