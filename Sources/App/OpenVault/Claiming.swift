import Config
import Context
import Gets
import Platform
import Support
import Vault

/// The GETs that can be claimed. The daemon adds to them, and any program may claim them.
package struct MissedFile: Sendable {
    private let file: StateFile<[MissedGet]>
    private let lock: String

    package init(_ locations: Locations) {
        file = locations.file(.missedGets)
        lock = locations.path(of: .missed)
    }

    package var path: String { file.path }

    package func claimable(at now: Int) throws(Failure) -> [MissedGet] {
        try file.read()?.filter { $0.isClaimable(at: now) } ?? []
    }

    package func add(_ gets: [MissedGet], now: Int) throws { try change { $0.joining(gets, at: now) } }

    package func remove(_ gets: [MissedGet]) throws {
        let gone = Set(gets)
        try change { $0.filter { !gone.contains($0) } }
    }

    private func change(_ body: ([MissedGet]) -> [MissedGet]) throws {
        try Files.withLock(lock) {
            // Writing sets a damaged file aside.
            let gets = body((try? file.read()) ?? [])
            try file.set(gets.isEmpty ? nil : gets)
        }
    }
}

extension Context {
    /// Collects the GETs that can still be claimed, and returns what each new catch has brought.
    package func claimMissed() throws -> [Reward] {
        let file = MissedFile(locations)
        let vault = try open()
        let missed = try file.claimable(at: now)
        guard !missed.isEmpty else { return [] }
        // One whose account cannot be read just now waits.
        let due = missed.filter { !vault.loaded.unreadableIDs.contains($0.account ?? "") }
        let rewards = try collect(vault.gets(for: due, under: Rules(config()))).compactMap(\.self)
        try file.remove(due)
        return rewards
    }
}

extension OpenVault {
    fileprivate func gets(for missed: [MissedGet], under rules: Rules) throws -> [KeylessGet] {
        let accounts = try contents(for: .code, to: .elsewhere).accounts
        let enabled = rules.judge(among: accounts, in: .system())
        // Its kind may have been turned off since.
        lazy var anyKind = GetJudge(
            table: GetTable(rules.config.catalogue.kinds), accounts: accounts, calendar: .system())
        let gets = try missed.flatMap { entry -> [Get] in
            guard let id = entry.account else {
                return try enabled.liveGets(at: entry.time).filter {
                    $0.time == entry.time && !rules.config.notify.mutes($0.account)
                }
            }
            guard let account = accounts.first(where: { $0.id == id }) else { return [] }
            return try (enabled.get(of: account, at: entry.time) ?? anyKind.get(of: account, at: entry.time))
                .map { [$0] } ?? []
        }
        return gets.filter { $0.expiry <= now }.map(KeylessGet.init)
    }
}
