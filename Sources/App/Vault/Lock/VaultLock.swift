import Access
import Accounts
import Config
import Crypto
import Keyring
import Platform
import Sealing
import Support

/// The password that seals the vault's items (docs/security.md).
package struct VaultLock {
    /// What the lock needs from the program around it.
    package struct Hooks {
        package var settings: () -> LockSettings = { LockSettings() }
        package var cost: WrappedKey.Cost = .usual
        package var opened: () throws -> Void = {}

        package init() {}
    }

    let vault: Vault

    private var store: SealedStore { vault.store }
    package var keyStore: UnlockedKeyStore { store.keyStore }
    private var hooks: Hooks { vault.hooks }

    /// Whether the lock is off, open or closed. It reads no value, and so raises no prompt in an open keyring.
    package func state() throws -> LockState {
        try store.list([.account])
        return store.lockIDs == nil ? .off : store.openKeys == nil ? .closed : .open
    }

    /// Whether it is closed, and no password could open it.
    package func isDamaged() throws -> Bool {
        guard try state() == .closed else { return false }
        do { _ = try store.wrappedKeys() } catch let failure as Failure where failure.code == .damagedLock {
            return true
        }
        return false
    }

    /// Whether anybody who copies the disk can read the keys, and the user has not agreed to that.
    package func leavesKeysInClear() throws -> Bool {
        try store.keyring.keepsItemsInClear() && state() == .off && !hooks.settings().allowsPlainKeyring
    }

    /// Throws if the lock is closed.
    package func requireOpen() throws { _ = try store.paths(of: []) }

    /// Stops for the lock to be turned on, if a new key would otherwise lie on the disk in clear.
    package func checkFitForKeys() throws { if try leavesKeysInClear() { throw Question.turnLockOn } }

    /// Asks the access policy about a change.
    package func require(_ request: AccessRequest) throws {
        _ = try store.paths(of: .account)
        try vault.gate.policy.verdict(on: request, isSeenByOthers: false).enforce()
    }

    /// Seals every item, and leaves the lock open.
    package func turnOn(password: String) throws {
        try store.prepare()
        try changing {
            guard try state() == .off else { throw Failure(.lockAlreadyOn) }
            let id = randomID(digits: 16)
            let key = SealingKey()
            // The keys come first, or our other programs would find the new lock closed for a moment.
            _ = try keyStore.write(unlocked(adding: [id: key]))
            try save(key, id: id, password: password, generation: 0)
            try open(with: [id: key]) {}
        }
    }

    /// Opens the lock, and returns whether other processes have the keys too. `first` runs before any of them does.
    @discardableResult
    package func open(password: String, first: () -> Void = {}) throws -> Bool {
        try open(with: keys(for: password), first: first)
    }

    /// Closes the lock. It needs no keyring, so that nothing can keep it from closing.
    package func close() throws {
        try keyStore.end()
        try store.announce()
    }

    package func changePassword(from old: String, to new: String) throws {
        let keys = try keys(for: old)
        try changing {
            let before = try store.wrappedKeys()
            for (id, key) in keys {
                let generation = before.filter { $0.id == id }.map(\.wrapped.generation).max() ?? 0
                try save(key, id: id, password: new, generation: generation + 1)
            }
            for item in before where keys[item.id] != nil { try store.keyring.delete(at: item.path) }
            try open(with: keys) {}
        }
    }

    package func turnOff(password: String) throws {
        let keys = try keys(for: password)
        guard try !store.keyring.keepsItemsInClear() || hooks.settings().allowsPlainKeyring else {
            throw Failure(.wouldBeInClear)
        }
        try changing {
            store.privateKeys = unlocked(adding: keys)
            defer { store.privateKeys = nil }
            try store.list([.account])
            try store.unsealAll()
            for path in try store.keyring.paths(of: .lock) { try store.keyring.delete(at: path) }
            try forget()
        }
    }

    /// Gives up a lock that cannot be opened. Its accounts then count as lost, and nothing is deleted.
    package func startOver() throws {
        try changing {
            guard try state() != .open else {
                throw Failure(.lockIsOpen)
            }
            try store.abandonAll()
            try forget()
        }
    }

    /// The keys that the password opens, by the id of their lock.
    private func keys(for password: String) throws -> [String: SealingKey] {
        guard try state() != .off else { throw Failure(.lockIsOff) }
        let items = try store.wrappedKeys()
        var keys: [String: SealingKey] = [:]
        for (_, id, wrapped) in items {
            guard let key = try wrapped.open(id: id, password: password.composed) else { continue }
            keys[id] = key
            // A change of the password that was cut short has left the old one's item.
            for old in items where old.id == id && old.wrapped.generation < wrapped.generation {
                try store.keyring.delete(at: old.path)
            }
        }
        guard !keys.isEmpty else { throw Failure(.wrongPassword) }
        return keys
    }

    /// Stores the key under the password, and reads it back before anything is sealed by it.
    private func save(_ key: SealingKey, id: String, password: String, generation: Int) throws {
        guard !password.isEmpty else { throw Failure(.emptyPassword) }
        let wrapped = try WrappedKey(
            key, id: id, password: password.composed, generation: generation, cost: hooks.cost)
        try store.keyring.create(.lock, id: id, value: JSON.encode(wrapped, style: .ascii))
        store.settle().map(vault.warn)
        guard try store.wrappedKeys().contains(where: { $0.wrapped == wrapped }) else {
            throw Failure(.lockNotKept)
        }
    }

    private func unlocked(adding keys: [String: SealingKey]) -> UnlockedKeys {
        UnlockedKeys(
            keys: keys.merging(store.unlocked?.keys ?? [:]) { new, _ in new },
            period: UnlockPeriod(start: keyStore.now(), seconds: hooks.settings().after))
    }

    @discardableResult
    private func open(with keys: [String: SealingKey], first: () -> Void) throws -> Bool {
        store.privateKeys = unlocked(adding: keys)
        defer { store.privateKeys = nil }
        do {
            try changing {
                try store.list([.account])
                try store.sealAll().forEach(vault.warn)
            }
            try vault.locations.marker(.lockSeen).set("")
        } catch {
            // The lock opens all the same, so that a full disk does not keep the user from a code.
            vault.warn(Failure(error).at(.notAllSealed))
        }
        first()
        let isInKernel = try keyStore.write(unlocked(adding: keys))
        try store.announce()
        try hooks.opened()
        return isInKernel
    }

    private func forget() throws {
        try vault.locations.marker(.lockSeen).remove()
        try close()
    }

    /// Runs `work` under both file locks, so that no other program writes meanwhile.
    private func changing(_ work: () throws -> Void) throws {
        try Files.withLock(vault.locations.path(of: .accounts)) {
            try Files.withLock(vault.locations.path(of: .collection)) {
                defer { store.settle().map(vault.warn) }
                try work()
            }
        }
    }
}
