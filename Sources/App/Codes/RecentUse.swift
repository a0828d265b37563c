import Accounts
import Context
import Platform
import Support

/// Which accounts were used lately. It is a line with a fingerprint for each use, and has no name and no time.
struct RecentUse {
    private static let remembered = 50
    private let path: String

    init(_ locations: Locations) { path = locations.recentUse }

    /// Each once, the latest first. A damaged line costs only a place in a menu.
    func fingerprints() throws(Failure) -> [UInt64] {
        var seen: Set<UInt64> = []
        return try lines().reversed().compactMap { UInt64($0, radix: 16) }.filter { seen.insert($0).inserted }
    }

    func note(_ fingerprint: UInt64) throws(Failure) {
        func bytes(_ uses: [UInt64]) -> [UInt8] { uses.flatMap { (String($0, radix: 16) + "\n").utf8 } }
        // Appending spares a login the wait for the disk.
        if (1..<4 * Self.remembered).contains(try lines().count) {
            return try Files.append(bytes([fingerprint]), to: path)
        }
        try Files.save(bytes(fingerprints().prefix(Self.remembered).reversed() + [fingerprint]), to: path)
    }

    private func lines() throws(Failure) -> [Substring] {
        String(decoding: try Files.readIfPresent(path, limit: Limits.configBytes) ?? [], as: UTF8.self).split(
            separator: "\n")
    }
}

extension Context {
    /// The names for a menu or a search: those used lately first, and then the favourites.
    package func namesByUse(of accounts: [Account]) -> [AccountNames] {
        var recent: [UInt64] = []
        do { recent = try RecentUse(locations).fingerprints() } catch { warn(error) }
        return accounts.favouritesFirst.map { account in
            var names = account.names
            names.recency = recent.firstIndex(of: account.credential.fingerprint)
            return names
        }.sorted { $0.recency ?? .max < $1.recency ?? .max }
    }
}
