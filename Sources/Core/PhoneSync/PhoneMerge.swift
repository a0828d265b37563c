import Accounts

/// What a new vault from the phone changes here: a three-way merge of it, the last one and our accounts.
package struct PhoneMerge {
    package enum Step: Equatable, Sendable {
        case add(Account)
        /// Its key may have changed too.
        case edit(Account, into: Account)
        case remove(Account)
    }

    /// More than this many are not removed without asking.
    private static let mostSilentRemovals = 3

    package private(set) var steps: [Step] = []
    /// To be kept once the steps have been taken.
    package private(set) var snapshot: PhoneSnapshot
    private let last: PhoneSnapshot
    private let source: String

    /// Each of `phone` has its uuid. `unread` has those of the entries that are there but cannot be read.
    package init(
        phone: [Account], unread: Set<String>, after last: PhoneSnapshot, current: [Account],
        removed: [Account], source: String, now: Int
    ) {
        self.last = last
        self.source = source
        snapshot = last
        snapshot.entries = last.entries.filter { unread.contains($0.key) }

        let phone = Self.withoutRepeats(phone, preferring: current)
        let partners = Self.partners(of: phone, among: current)
        let removedByUser = Set(removed.map(\.credential.fingerprint)).subtracting(last.departed)
        for entry in phone {
            let uuid = entry.details.uuid
            snapshot.entries[uuid] = PhoneSnapshot.Entry(entry)
            snapshot.departed.remove(entry.credential.fingerprint)
            if let partner = partners[uuid] {
                merge(entry, into: partner)
            } else if last.entries[uuid] == nil && !removedByUser.contains(entry.credential.fingerprint) {
                var new = linked(entry, to: entry)
                new.details.added = now
                steps.append(.add(new))
            }
        }
        let partnered = Set(partners.values.map(\.id))
        let keys = Set(phone.map(\.credential))
        removeDeparted(
            among: current.filter {
                !partnered.contains($0.id) && !keys.contains($0.credential)
                    && !unread.contains($0.details.uuid)
            })
    }

    /// One entry for each key and for each uuid, since we keep one account for each.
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

    /// Our account for each uuid: the one with its key, or else the one that has been its partner so far.
    private static func partners(of phone: [Account], among current: [Account]) -> [String: Account] {
        let byKey = Dictionary(current.map { ($0.credential, $0) }) { first, _ in first }
        let keys = Set(phone.map(\.credential))
        let others = current.filter { !keys.contains($0.credential) }
        let byUUID = Dictionary(others.map { ($0.details.uuid, $0) }) { first, _ in first }
        var partners: [String: Account] = [:]
        for entry in phone {
            partners[entry.details.uuid] = byKey[entry.credential] ?? byUUID[entry.details.uuid]
        }
        return partners
    }

    private mutating func merge(_ entry: Account, into partner: Account) {
        var merged = partner
        let present = PhoneSnapshot.Entry(entry)
        if let before = last.entries[entry.details.uuid] {
            let isNewPartner = partner.details.uuid != entry.details.uuid
            for field in Field.allCases where isNewPartner || !present.agrees(with: before, on: field) {
                field.copy(from: entry, to: &merged)
            }
            if present.key != before.key { merged.credential = entry.credential }
        } else {
            // With nothing to compare, what is here may be the user's own edit.
            for field in Field.allCases where field.isEmpty(in: partner) {
                field.copy(from: entry, to: &merged)
            }
            merged.credential = entry.credential
        }
        if merged.credential != partner.credential {
            merged.counter = 0
            snapshot.departed.insert(partner.credential.fingerprint)
        }
        merged = linked(merged, to: entry)
        if merged != partner { steps.append(.edit(partner, into: merged)) }
    }

    private func linked(_ account: Account, to entry: Account) -> Account {
        var account = account
        account.details.uuid = entry.details.uuid
        account.details.followedFrom = source
        if account.credential == entry.credential && entry.credential.scheme == .hotp {
            // The phone's counter is that of the code last shown, and ours is the next unused one.
            account.counter = max(account.counter, min(entry.counter, .max - 1) + 1)
        }
        return account
    }

    /// Removes the accounts that the phone had and now lacks, or if they are many holds them for the user.
    private mutating func removeDeparted(among unmatched: [Account]) {
        let gone = unmatched.filter { last.entries[$0.details.uuid] != nil }
        snapshot.held = last.held.intersection(unmatched.map(\.details.uuid))
        if gone.count > Self.mostSilentRemovals {
            snapshot.held.formUnion(gone.map(\.details.uuid))
        } else {
            steps += gone.map(Step.remove)
            snapshot.departed.formUnion(gone.map(\.credential.fingerprint))
        }
    }
}
