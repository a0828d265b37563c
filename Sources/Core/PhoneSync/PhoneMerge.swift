import Accounts

/// A three-way merge of a vault from the phone, the phone's previous vault and our accounts.
package struct PhoneMerge {
    package enum Step: Equatable, Sendable {
        case add(Account)
        /// Changes an account, possibly including its key.
        case edit(Account, into: Account)
        case remove(Account)
        /// Brings a removed account back, as it is given here.
        case restore(Account)
        /// Puts a key of the phone's among the removed, since it is not known to be newer than the one in use.
        case setAside(Account)
    }

    /// A vault that has been opened.
    package struct Delivery: Sendable {
        let entries: [Account]
        let unread: Set<String>
        let isNewest: Bool

        /// Each entry must have its uuid, and `unread` has the uuids of the unreadable entries. A vault that
        /// is not known to be the newest and complete can only add accounts.
        package init(entries: [Account], unread: Set<String> = [], isNewest: Bool = true) {
            self.entries = entries
            self.unread = unread
            self.isNewest = isNewest
        }
    }

    /// The most accounts that are removed without asking the user.
    private static let mostSilentRemovals = 3

    package private(set) var steps: [Step] = []
    /// The snapshot to store once the steps have been taken.
    package private(set) var snapshot: PhoneSnapshot

    private let last: PhoneSnapshot
    private let removed: [Credential: Account]
    private let isNewest: Bool
    private let source: String

    /// `onOtherPhones` has the fingerprints of the keys that another followed phone has.
    package init(
        _ delivery: Delivery, after last: PhoneSnapshot, current: [Account], removed: [Account],
        onOtherPhones: Set<UInt64> = [],
        source: String, now: Int
    ) {
        self.last = last
        self.removed = Dictionary(removed.map { ($0.credential, $0) }) {
            $0.details.note.count < $1.details.note.count ? $1 : $0
        }
        self.source = source
        isNewest = delivery.isNewest
        snapshot = last
        if isNewest { snapshot.entries = last.entries.filter { delivery.unread.contains($0.key) } }
        let phone = Self.withoutRepeats(delivery.entries, preferring: current)
        let partners = partners(of: phone, among: current)
        for entry in phone {
            if isNewest || last.entries[entry.details.uuid] == nil {
                snapshot.entries[entry.details.uuid] = PhoneSnapshot.Entry(entry)
            }
            if let partner = partners[entry.details.uuid] {
                merge(entry, into: partner)
            } else {
                welcome(entry, now: now)
            }
        }
        guard isNewest else { return }
        let left = last.keys.subtracting(snapshot.keys)
        snapshot.departed = last.departed.union(left).subtracting(snapshot.keys)
        let partnered = Set(partners.values.map(\.id))
        let staying = snapshot.keys.union(onOtherPhones)
        remove(
            keys: left,
            among: current.filter {
                !partnered.contains($0.id) && !staying.contains($0.credential.fingerprint)
            })
    }

    /// Drops entries that repeat a key or a uuid, since we keep one account for each.
    private static func withoutRepeats(_ phone: [Account], preferring current: [Account]) -> [Account] {
        let uuids = Dictionary(current.map { ($0.credential, $0.details.uuid) }) { first, _ in first }
        var chosen: [Credential: String] = [:]
        for entry in phone
        where chosen[entry.credential] == nil || uuids[entry.credential] == entry.details.uuid {
            chosen[entry.credential] = entry.details.uuid
        }
        var seen: Set<String> = []
        return phone.filter {
            chosen[$0.credential] == $0.details.uuid && seen.insert($0.details.uuid).inserted
        }
    }

    /// Matches each entry's uuid to our account with the same key, or else its previous key, or else its uuid.
    private func partners(of phone: [Account], among current: [Account]) -> [String: Account] {
        let byKey = Dictionary(current.map { ($0.credential.fingerprint, $0) }) { first, _ in first }
        let byUUID = Dictionary(current.map { ($0.details.uuid, $0) }) { first, _ in first }
        var taken = Set(phone.compactMap { byKey[$0.credential.fingerprint]?.id })
        var partners: [String: Account] = [:]
        for entry in phone {
            let uuid = entry.details.uuid
            let others = [last.entries[uuid].flatMap { byKey[$0.key] }, byUUID[uuid]].compactMap(\.self)
            partners[uuid] =
                byKey[entry.credential.fingerprint] ?? others.first { taken.insert($0.id).inserted }
        }
        return partners
    }

    /// Adds an entry that matches no account, unless the user removed or purged it here. An account that was
    /// removed because the phone dropped it is restored.
    private mutating func welcome(_ entry: Account, now: Int) {
        let hasDeparted = last.departed.contains(entry.credential.fingerprint)
        if hasDeparted && !isNewest {
            snapshot.entries[entry.details.uuid] = last.entries[entry.details.uuid]
        } else if let old = removed[entry.credential] {
            if hasDeparted { steps.append(.restore(joined(old, with: entry))) }
        } else if hasDeparted || last.entries[entry.details.uuid] == nil {
            var new = entry
            new.details.added = entry.details.added ?? now
            new.details.followedFrom = source
            steps.append(.add(new))
        }
    }

    private mutating func merge(_ entry: Account, into partner: Account) {
        let before = last.entries[entry.details.uuid]
        var merged = before == nil ? joined(partner, with: entry) : partner
        if let before, isNewest { takeEdits(of: entry, since: before, into: &merged) }
        if entry.credential != partner.credential && entry.credential.fingerprint != before?.key {
            if isNewest && partner.credential.fingerprint == before?.key {
                merged.credential = entry.credential
                merged.counter = 0
            } else if removed[entry.credential] == nil {
                steps.append(.setAside(entry))
            }
        }
        if merged.credential == entry.credential { merged.counter = max(merged.counter, entry.counter) }
        if merged != partner { steps.append(.edit(partner, into: merged)) }
    }

    private func takeEdits(of entry: Account, since before: PhoneSnapshot.Entry, into account: inout Account)
    {
        let present = PhoneSnapshot.Entry(entry)
        let wasNoteEditedHere = !PhoneSnapshot.Entry(account).agrees(with: before, on: .note)
        for field in Field.allCases where !present.agrees(with: before, on: field) {
            if field == .note && wasNoteEditedHere {
                account.details.keep(note: entry.details.note)
            } else {
                field.copy(from: entry, to: &account)
            }
        }
    }

    /// Merges an entry that has no snapshot. It only fills gaps, since our values may be the user's own edits.
    private func joined(_ account: Account, with entry: Account) -> Account {
        var joined = account
        for field in Field.allCases where field.isEmpty(in: account) { field.copy(from: entry, to: &joined) }
        joined.details.keep(note: entry.details.note)
        joined.details.uuid = entry.details.uuid
        joined.details.followedFrom = source
        if joined.credential == entry.credential { joined.counter = max(joined.counter, entry.counter) }
        return joined
    }

    /// Removes the accounts whose keys the phone had and now lacks, or if they are many holds them for the user.
    private mutating func remove(keys: Set<UInt64>, among unmatched: [Account]) {
        let gone = unmatched.filter { keys.contains($0.credential.fingerprint) }
        snapshot.held = last.held.intersection(unmatched.map(\.details.uuid))
        if gone.count > Self.mostSilentRemovals {
            snapshot.held.formUnion(gone.map(\.details.uuid))
        } else {
            steps += gone.map(Step.remove)
        }
    }
}
