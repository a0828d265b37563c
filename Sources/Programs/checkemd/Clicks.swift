import Desktop
import Gets
import Platform
import Schedule
import Support
import Vault
import Workflows

/// Clicked GETs on their way to the collection. They wait in a file, so that neither a locked keyring nor
/// a killed daemon loses one. The file has no code and no kind: both are worked out again from the key.
enum Clicks {
    private struct Click: Codable, Equatable {
        let account: String
        let time: Int
    }

    private static var path: String { Paths.state + "/clicks.json" }

    static var arePending: Bool { Files.exists(path) }

    static func record(_ get: Sighting) throws {
        try update { $0.append(Click(account: get.accountID, time: get.time)) }
    }

    /// Returns how many were new to the collection. `kinds` are the enabled ones and then all the others.
    static func collect(into vault: Vault, kinds: [Kind]) throws -> Int {
        // After a clock step, a click can be for a time that is yet to come again.
        let clicks = try read().filter { $0.time <= WallClock.now }
        guard !clicks.isEmpty else { return 0 }
        let accounts = try vault.accounts().value + vault.accounts(.removed).value
        let table = GetTable(kinds)
        let gets = try clicks.compactMap { click in
            try accounts.first { $0.id == click.account }.flatMap { try table.get(of: $0, at: click.time) }
        }
        let new = try vault.collect(gets, now: WallClock.now)
        try update { $0.removeAll(where: clicks.contains) }
        return new.count(where: \.isNew)
    }

    /// A damaged file is set aside, or it would block every later click.
    private static func read() throws(Failure) -> [Click] {
        guard let bytes = try Files.readIfPresent(path, limit: Limits.configBytes) else { return [] }
        do {
            return try JSON.decode([Click].self, from: String(decoding: bytes, as: UTF8.self))
        } catch {
            Journal.log(.warning, "collect", error.at("moving \(path) to \(path).damaged"))
            try Files.writeAtomically(bytes, to: path + ".damaged")
            try Files.remove(path)
            return []
        }
    }

    private static func update(_ change: (inout [Click]) -> Void) throws {
        try Files.withLock(Paths.state + "/clicks.lock") {
            var clicks = try read()
            change(&clicks)
            if clicks.isEmpty { return try Files.remove(path) }
            try Files.writeAtomically(Array(try JSON.encode(clicks, style: .line).utf8), to: path)
        }
    }
}
