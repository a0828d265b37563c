import Accounts
import Names
import Support

// A three-way merge of a phone's backup, its previous backup and our accounts.
extension Merge {
    /// The most accounts that are removed without asking the user.
    private static let mostSilentRemovals = 3

    /// Returns the snapshot to store once the changes are written. `onOtherPhones` has the fingerprints of the keys
    /// that another followed phone has.
    package mutating func follow(
        _ delivery: Delivery, from source: String, after last: PhoneSnapshot, onOtherPhones: Set<UInt64> = []
    ) -> PhoneSnapshot {
        var next = last
        next.exclusions?.track(delivery.entries)
        let entries = withoutRepeats(delivery.entries)
        let baselines = last.baselines(of: entries)
        let partners = partners(of: entries, baselines: baselines, in: delivery, departed: last.departed)
        let partnered = Set(partners.values)
        if delivery.isNewest && !delivery.hasUnknownGaps {
            next.entries = last.entries.filter { delivery.unreadEntries.contains($0.key) }
        }
        for var entry in entries {
            let uuid = entry.details.uuid
            let key = entry.credential.fingerprint
            let hasDeparted = last.departed.contains(key)
            let isLeftOut = partners[uuid] == nil && next.exclusions?.excludes(entry.info) == true
            let isOldNews = hasDeparted && !delivery.isNewest
            guard !isLeftOut, !isOldNews else { continue }
            // A uuid that is made from names would outlast them, and then be another account's too.
            if delivery.goesByNames { entry.details.uuid = entry.keyUUID }
            entry.details.followedFrom = source
            entry.details.history.disputedKey = nil
            let unread = delivery.unreadFields[key] ?? []
            if unread.contains(where: { baselines[uuid]?.wasUnread($0) != true }) {
                incomplete.append(entry.title)
            }
            if delivery.isNewest || baselines[uuid] == nil {
                next.entries[uuid] = Baseline(entry, unread: unread)
            }
            if let partner = partners[uuid] {
                let isOnOtherPhone = onOtherPhones.contains(records[partner].account.credential.fingerprint)
                takeOver(from: baselines[uuid], into: partner, partnered: partnered)
                merge(
                    entry, into: partner, since: baselines[uuid], from: delivery,
                    isOnOtherPhone: isOnOtherPhone)
                if hasDeparted { welcomeBack(partner, as: entry) }
            } else if hasDeparted || baselines[uuid] == nil {
                // Any other entry without a partner was purged here, and stays out.
                entry.details.added = entry.details.added ?? now
                add(entry, as: .current)
            }
        }
        guard delivery.isNewest else { return next }
        let left = last.keys.subtracting(next.keys)
        next.departed = last.departed.union(left).subtracting(next.keys)
        let staying = next.keys.union(onOtherPhones)
        let unmatched = records.indices.filter {
            records[$0].state == .current && !partnered.contains($0)
                && !staying.contains(records[$0].account.credential.fingerprint)
        }
        next.held = last.held.intersection(unmatched.map { records[$0].account.details.uuid })
        next.held.formUnion(remove(keys: left, among: unmatched, from: delivery))
        for other in delivery.removed {
            guard let index = index(ofKey: other.credential.fingerprint) else { continue }
            absorb(
                other, into: index,
                by: other.details.history.removalReason?.isSpareKey == true ? .superseded : .latest)
        }
        return next
    }

    /// Removes the held accounts that the user has agreed to.
    package mutating func removeHeld(_ fingerprints: Set<UInt64>, of snapshot: PhoneSnapshot) {
        for account in snapshot.heldAccounts(among: accounts(.current))
        where fingerprints.contains(account.credential.fingerprint) {
            if let index = index(ofKey: account.credential.fingerprint, in: .current) {
                remove(index, because: .phone)
            }
        }
    }

    /// Makes one entry of those that have one key, with the notes of all, and gives each a uuid of its own.
    private func withoutRepeats(_ entries: [Account]) -> [Account] {
        var distinct: [Account] = []
        var places: [Credential: Int] = [:]
        for entry in entries {
            guard let place = places[entry.credential] else {
                places[entry.credential] = distinct.count
                distinct.append(entry)
                continue
            }
            let isFollowed =
                index(ofKey: entry.credential.fingerprint).map { records[$0].account.details.uuid }
                == entry.details.uuid
            let other = isFollowed ? distinct[place] : entry
            if isFollowed { distinct[place] = entry }
            var both = distinct[place]
            both.absorb(other, by: .fillGaps, now: now)
            // It is still the phone's entry, which has no history.
            both.details.history = distinct[place].details.history
            if both.size <= Limits.accountBytes { distinct[place] = both }
        }
        var seen: Set<String> = []
        return distinct.map { entry in
            var unique = entry
            if !seen.insert(entry.details.uuid).inserted { unique.details.uuid = entry.keyUUID }
            return unique
        }
    }

    /// Matches each entry's uuid to a record: by its key, its previous key, its uuid or its names. A spare key
    /// leads to its account. Accounts in use
    /// come before removed ones, and spare keys last.
    private func partners(
        of entries: [Account], baselines: [String: Baseline], in delivery: Delivery, departed: Set<UInt64>
    ) -> [String: Int] {
        var partners: [String: Int] = [:]
        var taken: Set<Int> = []
        func match(_ find: (Account) -> Int?) {
            for entry in entries where partners[entry.details.uuid] == nil {
                if let index = find(entry), taken.insert(index).inserted {
                    partners[entry.details.uuid] = index
                }
            }
        }
        for state in [AccountState.current, .removed] {
            let candidates = records.indices.filter { records[$0].state == state && !records[$0].isSpareKey }
            let byKey = Dictionary(candidates.map { (records[$0].account.credential.fingerprint, $0) }) {
                first, _ in first
            }
            match { byKey[$0.credential.fingerprint] }
            // What the phone has dropped and then gets with another key is a new account.
            let present = candidates.filter {
                state == .current || !departed.contains(records[$0].account.credential.fingerprint)
            }
            let byUUID = Dictionary(present.map { (records[$0].account.details.uuid, $0) }) { first, _ in
                first
            }
            let owner = { (key: UInt64) in
                self.owner(ofKey: key).flatMap { records[$0].state == state ? $0 : nil }
            }

            match { departed.contains($0.credential.fingerprint) ? nil : owner($0.credential.fingerprint) }
            match { baselines[$0.details.uuid].flatMap { owner($0.key) } }
            match { byUUID[$0.details.uuid] }
            guard delivery.goesByNames, state == .current else { continue }
            let byTitle = Dictionary(grouping: present.filter { !taken.contains($0) }) {
                records[$0].account.title
            }
            match {
                baselines[$0.details.uuid] == nil && byTitle[$0.title]?.count == 1
                    ? byTitle[$0.title]?.first : nil
            }
        }
        match { index(ofKey: $0.credential.fingerprint, in: .removed) }
        return partners
    }

    /// If the user has added the phone's new key here as another account, that one takes over the old account's details.
    private mutating func takeOver(from baseline: Baseline?, into index: Int, partnered: Set<Int>) {
        guard let baseline, let old = self.index(ofKey: baseline.key, in: .current), !partnered.contains(old)
        else { return }
        absorb(records[old].account, into: index, by: .fillGaps)
    }

    private mutating func merge(
        _ entry: Account, into index: Int, since baseline: Baseline?, from delivery: Delivery,
        isOnOtherPhone: Bool
    ) {
        let own = records[index].account
        if own.credential != entry.credential {
            // Without a baseline, our key is the earlier only if it came from an import of this phone's vault.
            let wasImported =
                own.details.uuid == entry.details.uuid && !own.details.history.hasOwnKey && !isOnOtherPhone
                && !delivery.isFromMachine && !delivery.goesByNames
            mergeKey(of: entry, into: index, since: baseline, from: delivery, wasImported: wasImported)
        } else if own.details.history.disputedKey == baseline?.key, delivery.isNewest {
            endDispute(at: index)
        }
        // A backup whose age is in doubt changes nothing that a newer one has said.
        let rule: MergeRule =
            baseline.map { .changes(since: delivery.isNewest ? $0 : Baseline(entry)) } ?? .latest
        absorb(
            entry, into: index, by: rule, except: delivery.unreadFields[entry.credential.fingerprint] ?? [])
        guard baseline == nil, !records[index].isSpareKey else { return }
        edit(index) {
            if !delivery.goesByNames || $0.details.uuid.isEmpty { $0.details.uuid = entry.details.uuid }
            $0.details.followedFrom = entry.details.followedFrom
        }
    }

    /// Takes the phone's key if ours is its earlier one, and otherwise asks the user, unless they have answered.
    private mutating func mergeKey(
        of entry: Account, into index: Int, since baseline: Baseline?, from delivery: Delivery,
        wasImported: Bool
    ) {
        let own = records[index].account
        let key = entry.credential.fingerprint
        let spare = self.index(ofKey: key, in: .removed)
        // The phone goes on counting with its key, which the user may yet choose.
        if let spare { edit(spare) { $0.counter = max($0.counter, entry.counter) } }
        guard !entry.isOlder(than: own, in: .key) else { return }
        // A key that has been given up has lost its uuid.
        let wasGivenUp = spare.map { records[$0].account.details.uuid.isEmpty } ?? false
        let isOursEarlier =
            baseline.map { $0.key == own.credential.fingerprint } ?? (wasImported && !wasGivenUp)
        let haveTheyGivenOursUp =
            entry.details.history[.key] > own.details.history[.key]
            && delivery.removed.contains {
                $0.credential == own.credential && $0.details.history.removalReason == .replaced
            }
        if delivery.isNewest && (isOursEarlier || haveTheyGivenOursUp) {
            replaceKey(at: index, with: entry)
        } else if spare == nil ? key != baseline?.key : !wasGivenUp {
            dispute(index, with: entry)
        }
    }

    /// Restores an account that the phone had dropped, unless the user removed it here.
    private mutating func welcomeBack(_ index: Int, as entry: Account) {
        let own = records[index].account
        guard records[index].state == .removed, own.details.history.removalReason != .user,
            !entry.isOlder(than: own, in: .state)
        else { return }
        restore(index)
        edit(index) { $0.takeStateTime(of: entry) }
    }

    /// Removes the accounts whose keys the phone had and now lacks. If they are many it returns their uuids instead,
    /// for the user to decide.
    private mutating func remove(keys: Set<UInt64>, among unmatched: [Int], from delivery: Delivery)
        -> [String]
    {
        let theirs = Dictionary(delivery.removed.map { ($0.credential, $0) }) { first, _ in first }
        let gone = unmatched.filter {
            let own = records[$0].account
            return keys.contains(own.credential.fingerprint)
                && theirs[own.credential]?.isOlder(than: own, in: .state) != true
        }
        guard gone.count <= Self.mostSilentRemovals else {
            return gone.map { records[$0].account.details.uuid }
        }
        for index in gone {
            remove(index, because: .phone)
            if let other = theirs[records[index].account.credential] {
                edit(index) { $0.takeStateTime(of: other) }
            }
        }
        return []
    }
}

extension Account {
    fileprivate var keyUUID: String { "key " + credential.fingerprint.padded(to: 16, radix: 16) }

    /// Whether this is another machine's copy from before our last change. Without that, two machines that follow each
    /// other could pass a change back and forth for ever.
    fileprivate func isOlder(than own: Account, in field: Field) -> Bool {
        details.history[field] > 0 && details.history[field] < own.details.history[field]
    }

    fileprivate mutating func takeStateTime(of other: Account) {
        if other.details.history[.state] > 0 { details.history[.state] = other.details.history[.state] }
    }
}

extension PhoneSnapshot {
    /// Each entry's baseline by its uuid. An entry whose uuid has changed finds it by its key.
    fileprivate func baselines(of present: [Account]) -> [String: Baseline] {
        let byKey = Dictionary(entries.values.map { ($0.key, $0) }) { first, _ in first }
        var baselines: [String: Baseline] = [:]
        for entry in present {
            let same = entries[entry.details.uuid]
            let key = entry.credential.fingerprint
            baselines[entry.details.uuid] = same?.key == key ? same : byKey[key] ?? same
        }
        return baselines
    }
}
