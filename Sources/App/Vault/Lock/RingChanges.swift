import Access
import Config
import Crypto
import Keyring
import Sealing
import Support

// How the lock finds its keys, and adds to them.
extension VaultLock {
    /// The keys that a password opens. Each try is slow on purpose, so only those that can be of use are tried.
    func keys(for password: String) throws -> KeysByID {
        guard try takesPassword() else { throw Failure(.lockIsOff) }
        let ring = try store.ring()
        var keys = try Self.keys(among: ring.live, for: password)
        if keys.isEmpty {
            keys = try Self.keys(among: ring.current.filter { $0.standing == .abandoned }, for: password)
        }
        // A retired password alone must not open a lock that has been turned on since.
        if !keys.isEmpty || ring.live.isEmpty {
            keys.merge(try keysOfMissingItems(for: password, standings: [.retired])) { first, _ in first }
        }
        guard !keys.isEmpty else { throw Failure(ring.isDamaged ? .damagedLock : .wrongPassword) }
        return keys
    }

    /// The keys of those standings that the password opens, and that some item needs.
    func keysOfMissingItems(for password: String, standings: [KeyRing.Standing]) throws -> KeysByID {
        let entries = try store.ring().current.filter { standings.contains($0.standing) }
        guard !entries.isEmpty else { return [:] }
        let needed = Set(try store.readAll(toSealed: true).outOfReach.map(\.keyID))
        return try Self.keys(among: entries.filter { needed.contains(where: $0.holds) }, for: password)
    }

    static func keys(among entries: [KeyRing.Entry], for password: String) throws(Failure) -> KeysByID {
        var keys = KeysByID()
        for entry in entries where keys[entry.id] == nil {
            keys[entry.id] = try entry.wrapped?.open(id: entry.id, password: password.composed)
        }
        return keys
    }

    /// Makes a new key, with all that are at hand under it, and reads it back before anything is sealed by it.
    func addKey(password: String, terms: LockTerms) throws {
        guard !password.isEmpty else { throw Failure(.emptyPassword) }
        let id = randomID(digits: 16)
        let key = SealingKey()
        let recipients = try vault.recoveryRecipients()
        let held = store.privateKeys?.keys ?? [:]
        var wrapped = try WrappedKey(
            key, id: id, password: password.composed, earlier: store.ring().expanding(held), cost: hooks.cost)
        try wrapped.update(terms: terms, recipients: recipients, under: key)
        // Our other programs get the key first, or they would find the lock closed for a moment.
        if store.lockIDs == nil || keyStore.isOpen {
            try publish(
                store.openKeys.merging([id: key]) { first, _ in first }, seconds: terms.after,
                areStored: false)
        }
        try store.keyring.create(.lock, id: id, value: JSON.encode(wrapped, style: .ascii))
        store.keyring.settle().map(vault.warn)
        hold(held.merging([id: key]) { first, _ in first })
        try store.findLock()
        guard try store.ring().live.contains(where: { $0.wrapped == wrapped }) else {
            throw Failure(.lockNotKept)
        }
    }

    /// Deletes the items of earlier passwords, once their keys have been seen to lie under an open one.
    func dropReplacedKeys() throws {
        try store.findLock()
        let ring = try store.ring()
        let kept = ring.expanding(store.openKeys)
        for entry in ring.replaced where kept[entry.id] != nil { try store.keyring.delete(at: entry.path) }
    }

    /// The strictest terms of the open keys. Without any, they are the defaults.
    func terms() throws -> LockTerms {
        try store.findLock()
        let all = try store.ring().terms(under: store.openKeys)
        return LockTerms(
            after: all.isEmpty ? LockSettings().after : all.map(\.after).reduce(0, UnlockPeriod.stricter),
            trustsPlainKeys: all.contains(where: \.trustsPlainKeys))
    }

    /// Changes the terms of the open keys, and lets every recovery key open them.
    func updateTerms(_ change: (inout LockTerms) -> Void) throws {
        let recipients = try vault.recoveryRecipients()
        var terms = try terms()
        change(&terms)
        let keys = store.openKeys
        for entry in try store.ring().live {
            guard let key = keys[entry.id], var wrapped = entry.wrapped, !wrapped.isVersion1 else { continue }
            try wrapped.update(terms: terms, recipients: recipients, under: key)
            if wrapped != entry.wrapped {
                try store.keyring.setValue(JSON.encode(wrapped, style: .ascii), at: entry.path)
            }
        }
    }

    /// Opens the lock for our other programs, and returns whether the kernel lets them have the keys.
    @discardableResult
    func publish() throws -> Bool {
        let seconds = try terms().after
        return try publish(store.openKeys, seconds: seconds, areStored: true)
    }

    @discardableResult
    private func publish(_ keys: KeysByID, seconds: Int, areStored: Bool) throws -> Bool {
        let login = try hooks.watch()
        let period = UnlockPeriod(
            start: keyStore.uptime(), seconds: UnlockPeriod.stricter(seconds, hooks.settings().after))
        let isInKernel = try keyStore.write(
            UnlockedKeys(keys: keys, period: period, areStored: areStored), login: login)
        try store.keyring.announce()
        return isInKernel
    }
}
