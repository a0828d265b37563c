import Accounts

/// How two copies of an account stand to each other, which decides whose field is kept.
package enum MergeRule: Sendable {
    /// The other copy only fills gaps, as an import does.
    case fillGaps
    /// The later edit wins. Where neither copy has been edited, the other fills gaps.
    case latest
    /// The other copy is an earlier state of this one, so what it has and this lacks was taken out.
    case superseded
    /// The other copy's source was merged before. What it has changed since then wins, unless it is known to be older.
    case changes(since: Baseline)
}

extension Account {
    /// Merges another copy of the account into this one, field by field. The key stays, and no note is lost.
    package mutating func absorb(
        _ other: Account, by rule: MergeRule, except unread: Set<Field> = [], now: Int
    ) {
        for field in Field.descriptive where !unread.contains(field) {
            let old = field.value(in: self)
            let time = editTime(of: field, taking: other, by: rule, now: now)
            if field == .note {
                absorbNote(of: other, by: rule, prefersOther: prefers(other, for: field, by: rule))
            } else if prefers(other, for: field, by: rule) {
                field.copy(from: other, to: &self)
            }
            let new = field.value(in: self)
            if new != old {
                // A note with both texts is later than either.
                details.history[field] = new == field.value(in: other) ? time : time + 1
            } else if new == field.value(in: other), rule.heedsEditTimes {
                details.history[field] = max(details.history[field], other.details.history[field])
            }
        }
        if credential == other.credential { counter = max(counter, other.counter) }
        if case .superseded = rule { return }
        // These are never edited, so a gap is all that can differ.
        var constants = Details()
        constants.added = other.details.added
        constants.suggestedSites = other.details.suggestedSites
        constants.uuid = other.details.uuid
        constants.followedFrom = other.details.followedFrom
        constants.others = other.details.others
        details.fillGaps(from: constants)
        otherParameters += other.otherParameters.filter { !otherParameters.contains($0) }
    }

    private func prefers(_ other: Account, for field: Field, by rule: MergeRule) -> Bool {
        let ours = details.history[field]
        let theirs = other.details.history[field]
        // Edits of the same second go by their values, so that two machines choose the same.
        let isLater =
            ours == theirs
            ? field.value(in: self).lexicographicallyPrecedes(field.value(in: other)) : ours < theirs
        switch rule {
        case .fillGaps: return field.isEmpty(in: self)
        case .latest: return ours == 0 && theirs == 0 ? field.isEmpty(in: self) : isLater
        case .superseded: return ours < theirs || field == .note && ours == 0 && details.note.isEmpty
        case .changes(let baseline):
            // A phone's app gives no times.
            return baseline.has(field, of: other) ? ours < theirs : theirs == 0 || isLater
        }
    }

    /// The time that a field has once it has taken the other copy's value.
    private func editTime(of field: Field, taking other: Account, by rule: MergeRule, now: Int) -> Int {
        let ours = details.history[field]
        let theirs = other.details.history[field]
        return switch rule {
        case .fillGaps: ours == 0 ? 0 : max(now, ours + 1)
        case .changes where theirs == 0: max(now, ours + 1)
        case .latest, .superseded, .changes: max(ours, theirs)
        }
    }

    /// A note gives way only to one whose writer had seen it. Otherwise both texts are shown.
    private mutating func absorbNote(of other: Account, by rule: MergeRule, prefersOther: Bool) {
        let theirs = other.details.note
        if case .superseded = rule {
            if prefersOther { details.replaceNote(with: theirs) }
            return details.keepAsOldestEarlierNotes([theirs] + other.details.history.earlierNotes)
        }
        let baseline: Baseline? = if case .changes(let baseline) = rule { baseline } else { nil }
        let isTheirsUnchanged = baseline?.has(.note, of: other) == true
        let lastTheirs = isTheirsUnchanged ? nil : baseline?.placeOfNote(in: details.note)
        // A line that the phone has deleted is still in ours, which must not pass for having seen the deletion.
        let isPhoneEdit = lastTheirs != nil && other.details.history[.note] == 0
        let haveWeSeenTheirs = isTheirsUnchanged || !isPhoneEdit && details.hasHad(note: theirs)
        let haveTheySeenOurs =
            baseline?.has(.note, of: self) == true || other.details.hasHad(note: details.note)
        switch (haveWeSeenTheirs, haveTheySeenOurs) {
        case (true, true): if prefersOther { details.replaceNote(with: theirs) }
        case (true, false): break
        case (false, true): details.replaceNote(with: theirs)
        case (false, false):
            details.replaceNote(with: details.note.combined(with: theirs, replacing: lastTheirs))
        }
        if !isTheirsUnchanged && !details.hasHad(note: theirs) { details.keepAsNewestEarlierNote(theirs) }
        details.keepAsOldestEarlierNotes(other.details.history.earlierNotes)
    }
}

extension MergeRule {
    fileprivate var heedsEditTimes: Bool { if case .fillGaps = self { false } else { true } }
}

extension String {
    /// This note with another in place of a range of its bytes, or else at its end. No paragraph stands twice.
    fileprivate func combined(with other: String, replacing range: Range<Int>?) -> String {
        let bytes = Array(utf8)
        let range = range ?? bytes.count..<bytes.count
        func own(_ part: ArraySlice<UInt8>) -> [String] {
            String(decoding: part, as: UTF8.self).paragraphs.filter { !other.holds(note: $0) }
        }
        let parts = own(bytes[..<range.lowerBound]) + [other] + own(bytes[range.upperBound...])
        return parts.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }
}
