/// The codes and kinds in a collection, with the time each was first caught. It holds no account's name.
package struct CaughtCodes: Equatable, Sendable {
    private struct Instant: Hashable {
        let time: Int
        let account: UInt64?
    }

    private var firstTimesOfCodes: [Int32: Int] = [:]
    private var firstTimesOfKindNames: [String: Int] = [:]
    private var instants: Set<Instant> = []

    package init(_ catches: [Catch] = []) { for entry in catches { insert(entry) } }

    package mutating func insert(_ entry: Catch) {
        firstTimesOfCodes[entry.number] = min(entry.time, firstTimesOfCodes[entry.number] ?? .max)
        firstTimesOfKindNames[entry.kind] = min(entry.time, firstTimesOfKindNames[entry.kind] ?? .max)
        instants.insert(instant(of: entry))
    }

    /// Whether this very GET has been collected.
    package func contains(_ entry: Catch) -> Bool { instants.contains(instant(of: entry)) }

    /// Whether an account's GET of that time has been collected, or without a fingerprint any account's.
    package func contains(time: Int, fingerprint: UInt64?) -> Bool {
        guard let fingerprint else { return instants.contains { $0.time == time } }
        return instants.contains(Instant(time: time, account: fingerprint))
    }

    package var isEmpty: Bool { instants.isEmpty }

    /// When the collection got its first catch of a kind.
    package func firstTime(of kind: Kind) -> Int? {
        guard kind.coincidence == nil else { return firstTimesOfKindNames[kind.name] }
        guard kind.codes.count > firstTimesOfCodes.count else {
            return kind.codes.compactMap { firstTimesOfCodes[$0] }.min()
        }
        return firstTimesOfCodes.filter { kind.contains($0.key) }.values.min()
    }

    /// Whether nothing caught before `time` had this code, or for a moment was of this kind.
    package func lacks(_ code: String, of kind: Kind, before time: Int = .max) -> Bool {
        let first =
            kind.coincidence == nil
            ? Kind.number(of: code).flatMap { firstTimesOfCodes[$0] } : firstTimesOfKindNames[kind.name]
        return first ?? .max >= time
    }

    /// What catching this code would bring.
    package func reward(for code: String, of kind: Kind) -> Reward {
        let isNew = lacks(code, of: kind)
        guard kind.coincidence == nil else {
            return Reward(kind: kind, gain: isNew ? .kind : .nothing, caught: 1)
        }
        let caught = firstTimesOfCodes.keys.count(where: kind.contains) + (isNew ? 1 : 0)
        let gain: Reward.Gain = !isNew ? .nothing : caught == 1 ? .kind : caught == kind.count ? .set : .code
        return Reward(kind: kind, gain: gain, caught: caught)
    }

    private func instant(of entry: Catch) -> Instant {
        Instant(time: entry.time, account: entry.account.flatMap { UInt64($0, radix: 16) })
    }
}
