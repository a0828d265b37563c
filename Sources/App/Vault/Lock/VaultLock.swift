import Access
import Accounts
import Config
import Keyring
import Platform
import Sealing
import Support

/// The password that seals the vault's items (docs/security.md). Wherever one is taken, a recovery key is too.
package struct VaultLock {
    /// Is told the fraction of the items that is done.
    package typealias Progress = (Double) -> Void

    /// What the lock needs from the program around it.
    package struct Hooks {
        package var settings: () -> LockSettings = { LockSettings() }
        package var cost: WrappedKey.Cost = .usual
        /// Sees to it that a process watches the lock, and returns the login that this one belongs to.
        package var watch: () throws -> String? = { nil }
        package var willTurnOn: () -> Void = {}

        package init() {}
    }

    let vault: Vault

    var store: SealedStore { vault.store }
    var hooks: Hooks { vault.hooks }
    package var keyStore: UnlockedKeyStore { store.keyStore }

    // MARK: Looking

    package func state() throws -> LockState {
        try store.findLock()
        return store.lockIDs == nil ? .off : store.openKeys.isEmpty ? .closed : .open
    }

    /// Whether it is closed, and no password could open it.
    package func isDamaged() throws -> Bool { try state() == .closed && store.ring().isDamaged }

    /// Whether a recovery key would open it. This needs no password.
    package func takesRecoveryKey() throws -> Bool {
        try state() != .off && store.ring().live.contains { $0.wrapped?.hasRecoveryKey == true }
    }

    package func remainder() throws -> LockRemainder { try store.remainder() }

    /// Whether there is anything for a password to open, as there may be while the lock is off.
    package func takesPassword() throws -> Bool {
        try state() != .off || store.ring().current.contains { $0.standing == .abandoned }
            || remainder().retired > 0
    }

    /// Whether anybody who copies the disk can read the keys, and the user has not agreed to that.
    package func leavesKeysInClear() throws -> Bool { try wouldBeInClear() && state() == .off }

    /// Throws if the lock is closed.
    package func requireOpen() throws {
        try store.findLock()
        try store.requireOpen()
    }

    /// Stops for the lock to be turned on, if a new key would otherwise lie on the disk in clear.
    package func checkFitForKeys() throws { if try leavesKeysInClear() { throw Question.turnLockOn } }

    /// Asks the access policy about a change.
    package func require(_ request: AccessRequest) throws {
        try requireOpen()
        try vault.gate.policy.verdict(on: request, isSeenByOthers: false).enforce()
    }

    /// Throws unless the password opens the lock. It changes nothing.
    package func check(password: String) throws { _ = try keys(for: password) }

    /// Every key that the open lock has had.
    package func allKeys() throws -> [SealingKey] {
        try requireOpen()
        return Array(try store.ring().expanding(store.openKeys).values)
    }

    // MARK: Opening and closing

    /// Opens the lock, and returns whether other processes have the keys too. `first` runs before any of them does.
    /// The password of a lock that was given up brings that back. That of one that was turned off unseals whatever
    /// has turned up since.
    @discardableResult
    package func open(password: String, progress: Progress = { _ in }, first: () -> Void = {}) throws -> Bool
    {
        let keys = try keys(for: password)
        return try holding(keys) {
            try changing { try reviveIfNeeded() }
            guard try state() == .open else {
                try changing { try store.convertAll(toSealed: false, progress: progress).forEach(vault.warn) }
                return true
            }
            do {
                try changing {
                    if try Migrations.needsNewKey(store) {
                        try addKey(password: password, terms: Migrations.terms(hooks))
                    }
                    try sealAll(progress: progress)
                }
            } catch {
                // The lock opens all the same, so that a full disk does not keep the user from a code.
                vault.warn(Failure(error).at(.notAllSealed))
            }
            try warnIfLoosened()
            first()
            return try publish()
        }
    }

    /// Closes the lock. It needs no keyring, so that nothing can keep it from closing.
    package func close() throws {
        try keyStore.end()
        try store.keyring.announce()
    }

    // MARK: Changing

    /// Seals every item, and leaves the lock open.
    package func turnOn(password: String, progress: Progress = { _ in }) throws {
        try vault.prepare()
        // The service starts first, so that it is the one to watch the lock.
        if try state() == .off && !password.isEmpty { hooks.willTurnOn() }
        try changing {
            guard try state() == .off else { throw Failure(.lockAlreadyOn) }
            try holding(keysOfMissingItems(for: password, standings: [.retired, .abandoned])) {
                try addKey(
                    password: password, terms: LockTerms(after: hooks.settings().after, trustsPlainKeys: true)
                )
                try sealAll(progress: progress)
                try publish()
            }
        }
    }

    /// Seals everything anew, under a key that the old password never had.
    package func changePassword(from old: String, to new: String, progress: Progress = { _ in }) throws {
        try rekey(from: old, to: new, progress: progress) {}
    }

    /// `first` runs while the lock is open, before the new key is made.
    func rekey(from old: String, to new: String, progress: Progress = { _ in }, first: () throws -> Void)
        throws
    {
        guard !new.isEmpty else { throw Failure(.emptyPassword) }
        try holding(keys(for: old)) {
            try changing {
                try reviveIfNeeded()
                guard try state() == .open else { throw Failure(.lockIsOff) }
                try first()
                try addKey(
                    password: new, terms: Migrations.needsNewKey(store) ? Migrations.terms(hooks) : terms())
                try sealAll(progress: progress)
                try publish()
            }
        }
    }

    /// Unseals every item. The keys are retired, so that the password opens whatever turns up later.
    package func turnOff(password: String, progress: Progress = { _ in }) throws {
        guard try state() != .off else { throw Failure(.lockIsOff) }
        try holding(keys(for: password)) {
            guard try !wouldBeInClear() else { throw Failure(.wouldBeInClear) }
            try changing {
                try reviveIfNeeded()
                if try Migrations.needsNewKey(store) {
                    try addKey(password: password, terms: Migrations.terms(hooks))
                }
                try store.dropUntrusted(in: store.readAll(toSealed: true)).forEach(vault.warn)
                // Without this, a kill would leave keys that the next opening takes for planted.
                try updateTerms { $0.trustsPlainKeys = true }
                try store.convertAll(toSealed: false, progress: progress).forEach(vault.warn)
                try updateTerms { $0.trustsPlainKeys = false }
                try end(as: .retired)
            }
        }
    }

    /// Gives up a lock that cannot be opened. Its accounts count as lost until its password brings them back.
    package func startOver() throws {
        try changing {
            guard try state() != .open else { throw Failure(.lockIsOpen) }
            try end(as: .abandoned)
        }
    }

    /// Takes in what another password has sealed, and retires that password.
    package func merge(password: String, progress: Progress = { _ in }) throws {
        guard try state() != .off else { throw Failure(.lockIsOff) }
        try require(.destruction)
        let own = store.openKeys
        let others = try store.ring().current.filter { own[$0.id] == nil }
        guard !others.isEmpty else { throw Failure(.nothingToMerge) }
        let keys = try Self.keys(among: others, for: password)
        guard !keys.isEmpty else { throw Failure(.wrongPassword) }
        try holding(own.merging(keys) { first, _ in first }) {
            try changing {
                try store.findLock()
                for entry in try store.ring().current
                where keys[entry.id] != nil && entry.standing != .retired {
                    try store.keyring.move(entry, to: .retired)
                }
                try sealAll(progress: progress)
            }
        }
    }

    /// Lets the lock stay open for so many seconds from its next opening on, where 0 is no limit.
    package func setTime(_ seconds: Int) throws {
        guard try state() != .off else { return }
        try requireOpen()
        if try UnlockPeriod.stricter(terms().after, seconds) != seconds { try require(.destruction) }
        try changing { try updateTerms { $0.after = seconds } }
    }

    // MARK: Steps

    /// Runs the pass, and then drops what it has made needless. gets.toml may have tightened the terms.
    private func sealAll(progress: Progress) throws {
        try Migrations.restoreAbandonedItems(in: store.keyring)
        try store.convertAll(toSealed: true, progress: progress).forEach(vault.warn)
        try updateTerms {
            $0 = LockTerms(
                after: UnlockPeriod.stricter($0.after, hooks.settings().after), trustsPlainKeys: false)
        }
        try dropReplacedKeys()
        try vault.locations.marker(.lockSeen).set("")
    }

    private func warnIfLoosened() throws {
        let sealed = try terms().after
        guard UnlockPeriod.stricter(sealed, hooks.settings().after) != hooks.settings().after else { return }
        vault.warn(Failure(.lockNotLoosened, ["time": Message.duration(seconds: Double(sealed))]))
    }

    private func wouldBeInClear() throws -> Bool {
        try store.keyring.keepsItemsInClear() && !hooks.settings().allowsPlainKeyring
    }

    /// A lock that was given up comes back. One that was turned off does so only where its items must not lie in clear.
    private func reviveIfNeeded() throws {
        guard try state() != .open else { return }
        let opened = try store.ring().current.filter { store.privateKeys?.keys[$0.id] != nil }
        guard try opened.contains(where: { $0.standing == .abandoned }) || wouldBeInClear() else { return }
        for entry in opened { try store.keyring.move(entry, to: .live) }
    }

    private func end(as standing: KeyRing.Standing) throws {
        try store.findLock()
        for entry in try store.ring().live { try store.keyring.move(entry, to: standing) }
        try vault.locations.marker(.lockSeen).remove()
        try close()
    }

    /// Runs `work` with keys that no other process has yet.
    private func holding<Value>(_ keys: KeysByID, _ work: () throws -> Value) rethrows -> Value {
        hold(keys)
        defer { store.privateKeys = nil }
        return try work()
    }

    func hold(_ keys: KeysByID) {
        store.privateKeys = UnlockedKeys(
            keys: keys, period: UnlockPeriod(start: keyStore.uptime(), seconds: 0))
    }

    /// Runs `work` under both file locks, so that no other program writes meanwhile.
    func changing(_ work: () throws -> Void) throws {
        try Files.withLock(vault.locations.path(of: .accounts)) {
            try Files.withLock(vault.locations.path(of: .collection)) {
                defer { store.keyring.settle().map(vault.warn) }
                try work()
            }
        }
    }
}
