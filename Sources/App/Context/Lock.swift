import Access
import Keyring
import Support
import Vault

/// What a front end may do with the lock. `VaultLock` documents each call. None of them gives out a key.
package protocol Lock {
    func state() throws -> LockState
    func isDamaged() throws -> Bool
    func leavesKeysInClear() throws -> Bool
    /// Whether there is anything for a password to open, as there may be while the lock is off.
    func takesPassword() throws -> Bool
    func takesRecoveryKey() throws -> Bool
    func check(password: String) throws
    func turnOn(password: String, progress: (Double) -> Void) throws
    func changePassword(from old: String, to new: String, progress: (Double) -> Void) throws
    func turnOff(password: String, progress: (Double) -> Void) throws
    func merge(password: String, progress: (Double) -> Void) throws
    func startOver() throws
    func close() throws
    /// Whether this user has it open, by the runtime folder and the kernel alone.
    var isOpen: Bool { get }

}

extension VaultLock: Lock {
    package var isOpen: Bool { keyStore.isOpen }

}

extension Context {
    package static let lockWarning: Message =
        "A forgotten password is final, unless you have a recovery key: nobody else can open the lock, nor backups that have the same password."

    /// What is left of a change to the lock that was cut short, the worst first. Nil if nothing is.
    package func lockRemainder() throws -> Failure? {
        let left = try vault.lock.remainder()
        if left.plain > 0 { return Failure(.notSealedYet, ["count": left.plain]) }
        if left.underEarlierKey > 0 { return Failure(.underEarlierKey, ["count": left.underEarlierKey]) }
        guard left.retired > 0 else { return nil }
        return .sealedItems(left.retired, isLockOn: try vault.lock.state() != .off)
    }

    /// The number of sealed items that no present password opens: their lock was given up, or is not in the keyring.
    package func unreachableItems() throws -> Int {
        let left = try vault.lock.remainder()
        return left.abandoned + left.keyless
    }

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
        _ = try configFile.read().require(.lock)
        try vault.lock.setTime(seconds)
        try configFile.update { $0.lock.after = seconds }
    }

    /// The name of the program that provides the Secret Service.
    package func keyringName() throws -> String? { try Keyring(.silent).provider().program }

    package func checkRoomInKeyring() throws { try Keyring(.silent).provider().checkRoomToSave() }
}
