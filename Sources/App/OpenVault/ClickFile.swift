import Config
import Context
import Gets
import Platform
import Support
import Vault

/// Clicked GETs that the keyring could not take. They wait in a file, so that neither a locked keyring nor
/// a killed daemon loses one. It has no code and no kind: both are worked out again from the key.
package struct ClickFile: Sendable {
    private struct Click: Codable, Equatable {
        let account: String
        let time: Int
    }

    private let file: StateFile<[Click]>

    package init(_ locations: Locations) { file = locations.file(.clicks) }

    package var hasClicks: Bool { file.exists }

    package func add(accountID: String, time: Int) throws {
        // Writing sets a damaged file aside.
        try write(((try? read()) ?? []) + [Click(account: accountID, time: time)])
    }

    /// Returns how many were new to the collection. A click stays while its account may be unreadable, or
    /// its time is yet to come again after a clock step.
    package func collect(in context: Context) throws -> Int {
        let vault = context.vault
        let now = context.now
        let rules = Rules(context.configFile.read().config)
        let (catches, staying) = try resolve(read(), in: vault, under: rules, now: now)
        let new = catches.isEmpty ? [] : try vault.addCatches(catches, now: now)
        try write(staying)
        return new.count
    }

    /// Turns clicks into catches. It is a separate function, so that its keys are released before the wait for the
    /// collection's lock.
    private func resolve(_ clicks: [Click], in vault: Vault, under rules: Rules, now: Int) throws -> (
        [Catch], [Click]
    ) {
        let loaded = [try vault.accounts(), try vault.accounts(.removed)]
        let judges = [rules.table, GetTable(rules.config.catalogue.kinds)].map {
            GetJudge(table: $0, accounts: loaded[0].value, calendar: .system())
        }
        var catches: [Catch] = []
        var staying: [Click] = []
        for click in clicks {
            if click.time > now || loaded.contains(where: { $0.unreadableIDs.contains(click.account) }) {
                staying.append(click)
            } else if let account = loaded.flatMap(\.value).first(where: { $0.id == click.account }),
                account.credential.canHaveGets
            {
                let code = try account.code(at: click.time)
                // If no kind fits any more, it was a custom one that has been deleted.
                let kind =
                    try judges.compactMap { try $0.get(of: account, at: click.time) }.first?.kind.name
                    ?? Family.custom.rawValue
                catches.append(Catch(time: click.time, code: code, kind: kind, of: account))
            }
        }
        return (catches, staying)
    }

    private func read() throws(Failure) -> [Click] {
        try file.read()?.filter { Limits.times.contains($0.time) } ?? []
    }

    private func write(_ clicks: [Click]) throws(Failure) {
        if clicks.isEmpty { try file.remove() } else { try file.write(clicks) }
    }
}
