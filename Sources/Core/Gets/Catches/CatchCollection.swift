import Support

/// The user's catches, without duplicates.
package struct CatchCollection: Sendable {
    package struct Progress: Sendable {
        package let kind: Kind
        /// The catches whose code is of this kind, whatever they were announced as, oldest first.
        package let catches: [Catch]
        /// How many distinct codes of the kind have been caught.
        package let caught: Int

        /// Whether every code of the kind is caught. A moment has no list of codes, and is never complete.
        package var isComplete: Bool { kind.coincidence == nil && caught == kind.count }

        /// How far the collection has got: "3 of 10", or for a moment "3 caught".
        package var score: Message {
            kind.coincidence == nil
                ? Message("{caught} of {total}", ["caught": caught, "total": kind.count])
                : Message("{count} caught", plural: "{count} caught", ["count": catches.count])
        }

        package var missingCodes: [Int32] {
            let numbers = Set(catches.map(\.number))
            return kind.codes.filter { !numbers.contains($0) }
        }
    }

    private struct Instant: Hashable {
        let time: Int
        let code: String
    }

    private var byInstant: [Instant: [Catch]] = [:]

    package init(_ catches: [Catch] = []) { for entry in catches { insert(entry) } }

    /// The catches, oldest first.
    package var catches: [Catch] {
        byInstant.values.joined().sorted {
            ($0.time, $0.code, $0.account ?? "") < ($1.time, $1.code, $1.account ?? "")
        }
    }

    /// Adds a catch, and returns false if it was already there.
    @discardableResult
    package mutating func insert(_ entry: Catch) -> Bool {
        let instant = Instant(time: entry.time, code: entry.code)
        guard !byInstant[instant, default: []].contains(where: entry.isOfSameAccount) else { return false }
        byInstant[instant, default: []].append(entry)
        return true
    }

    /// The progress of every kind, rarest first. A code such as 555555 counts for each kind that it belongs to.
    package func progress(in catalogue: Catalogue) -> [Progress] {
        let all = catches
        return catalogue.kinds.map { kind in
            let members = all.filter { $0.counts(for: kind) }
            return Progress(
                kind: kind, catches: members, caught: Set(members.map(\.number)).count)
        }
    }
}

extension [CatchCollection.Progress] {
    /// The first catch of the rarest kind that has one.
    package var rarest: (kind: Kind, entry: Catch)? {
        lazy.compactMap { progress in progress.catches.first.map { (progress.kind, $0) } }.first
    }
}

extension GetTable {
    /// The rarest kind that a catch counts for.
    package func kind(of entry: Catch) -> Kind? {
        kind(of: entry.code, being: moments.first(where: entry.counts)?.coincidence)
    }
}
