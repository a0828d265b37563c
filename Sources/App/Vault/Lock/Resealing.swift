import Keyring
import Sealing
import Support

/// What the pass has yet to do, or cannot. It is worked out without a key.
package struct LockRemainder: Equatable, Sendable {
    /// Items that lie in clear beside the lock.
    package var plain: Int = 0
    /// Items that an earlier password still opens.
    package var underEarlierKey: Int = 0
    /// Items that need the password of a lock that has been turned off.
    package var retired: Int = 0
    /// Items that need the password of a lock that has been given up.
    package var abandoned: Int = 0
    /// Items whose key is not in this keyring.
    package var keyless: Int = 0

    package init() {}
}

extension Failure {
    /// So many items need a password that has not been given.
    package static func sealedItems(_ count: Int, isLockOn: Bool) -> Failure {
        isLockOn ? Failure(.underOtherPassword, ["count": count]) : Failure(.stillSealed, ["count": count])
    }
}

extension SealedStore {
    /// The one pass. It brings every item within reach into the wanted form, and leaves one copy of each. An item is
    /// read back in its new form before an old copy goes, so it can be killed at any moment and run again.
    /// Returns a failure for each item that it could not convert, or would not.
    func convertAll(toSealed: Bool, progress: (Double) -> Void) throws -> [Failure] {
        let reading = try readAll(toSealed: toSealed)
        let all = Copies.merging(reading.copies)
        let work = zip(all, Self.names(for: all, toSealed: toSealed)).filter { copies, _ in
            !copies.main.isSettled || !copies.others.isEmpty
        }
        var failures = try dropUntrusted(in: reading)
        guard !work.isEmpty else { return failures }

        let known = Set(reading.copies.map(\.path))
        for (index, (copies, name)) in work.enumerated() {
            try write(copies, as: name, toSealed: toSealed)
            progress(Double(index + 1) / Double(2 * work.count))
        }
        if let failure = keyring.settle() { failures.append(failure) }
        let written = Dictionary(
            grouping: try readAll(toSealed: toSealed).copies.filter(\.isSettled), by: \.name)
        for (index, (copies, name)) in work.enumerated() {
            defer { progress(Double(work.count + index + 1) / Double(2 * work.count)) }
            let staysInPlace = copies.staysInPlace(toSealed: toSealed)
            let isKept = written[name, default: []].contains {
                $0.value == copies.value && (staysInPlace || !known.contains($0.path))
            }
            guard isKept, case .success = copies.value else {
                failures.append(Failure(.itemNotCopied, ["id": name.id.quoted]))
                continue
            }
            if !staysInPlace {
                for copy in copies.others + [copies.main] { try keyring.delete(at: copy.path) }
            }
        }
        return failures
    }

    func readAll(toSealed: Bool) throws -> Reading {
        try search(Keyring.ItemType.sealable) {
            try open(Keyring.ItemType.sealable, among: $0, toSealed: toSealed)
        }
    }

    func remainder() throws -> LockRemainder {
        try search(Keyring.ItemType.sealable) { found in
            var remainder = LockRemainder()
            let types = Keyring.ItemType.sealable
            if lockIDs != nil { remainder.plain = types.map { found[$0]?.count ?? 0 }.reduce(0, +) }
            let paths = types.compactMap(\.sealed).flatMap { found[$0] ?? [] }
            for case let sealed?? in try keyring.items(at: paths, parse: SealedValue.init).map({
                try? $0.value.get()
            }) {
                let holder = try ring().current.filter { $0.holds(key: sealed.keyID) }.min {
                    $0.standing < $1.standing
                }
                switch holder?.standing {
                case .live where holder?.id == sealed.keyID || holder?.wrapped?.isVersion1 == true: break
                case .live: remainder.underEarlierKey += 1
                case .retired: remainder.retired += 1
                case .abandoned: remainder.abandoned += 1
                case nil: remainder.keyless += 1
                }
            }
            return remainder
        }
    }

    private func write(_ copies: Copies, as name: ItemName, toSealed: Bool) throws {
        guard let value = try? copies.value.get() else { return }
        if copies.staysInPlace(toSealed: toSealed) {
            try keyring.setValue(stored(value, as: name, isSealed: toSealed), at: copies.main.path)
        } else {
            try create(name, value: value, isSealed: toSealed)
        }
    }

    /// Deletes the unsealed keys, which must neither count nor lie in clear.
    func dropUntrusted(in reading: Reading) throws -> [Failure] {
        for copy in reading.untrusted { try keyring.delete(at: copy.path) }
        let isNews = reading.untrusted.contains { plain in
            !reading.copies.contains { $0.value == plain.value }
        }
        return isNews ? [Failure(.plainKeyDropped)] : []
    }

    /// An account that is made anew gets the id that it goes by, so that no two new items have the same attributes.
    private static func names(for all: [Copies], toSealed: Bool) -> [ItemName] {
        var ids = Dictionary(grouping: all.map(\.main.name), by: \.type).mapValues {
            UniqueIDs(reserving: $0.map(\.id))
        }
        return all.map { copies in
            let name = copies.main.name
            let id = ids[name.type]?.take(name.id) ?? name.id
            return name.type.holdsAccounts && !copies.staysInPlace(toSealed: toSealed)
                ? ItemName(type: name.type, id: id) : name
        }
    }
}
