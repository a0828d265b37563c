import Context
import Names
import Platform
import Support

/// Which accounts were used lately. It is a line with a fingerprint for each use, and has no name and no time.
struct RecentUse {
    private static let remembered = 50
    private let file: StateFile<String>

    init(_ locations: Locations) { file = locations.file(.recentUse) }

    /// The fingerprints, each once and the latest first. A damaged line is skipped.
    func fingerprints() throws(Failure) -> [UInt64] {
        var seen: Set<UInt64> = []
        return try lines().reversed().compactMap { UInt64($0, radix: 16) }.filter { seen.insert($0).inserted }
    }

    func note(_ fingerprint: UInt64) throws(Failure) {
        func text(_ uses: [UInt64]) -> String { uses.map { String($0, radix: 16) + "\n" }.joined() }
        // Appending spares a login the wait for the disk.
        if try lines().count < 4 * Self.remembered { return try file.append(text([fingerprint])) }
        try file.write(text(fingerprints().prefix(Self.remembered).reversed() + [fingerprint]))
    }

    private func lines() throws(Failure) -> [Substring] { try file.read()?.split(separator: "\n") ?? [] }
}

extension Context {
    /// The accounts in the order for a menu: those used lately first, and then the favourites.
    package func orderedByUse(_ accounts: [AccountInfo]) -> [AccountInfo] {
        let recent = recentUse()
        return accounts.favouritesFirst.map { account in
            var ranked = account
            ranked.recency = recent.firstIndex(of: account.fingerprint)
            return ranked
        }.sorted { $0.recency ?? .max < $1.recency ?? .max }
    }

    func recentUse() -> [UInt64] {
        do { return try RecentUse(locations).fingerprints() } catch {
            warn(error)
            return []
        }
    }
}
