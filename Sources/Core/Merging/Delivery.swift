import Accounts
import Names

/// An opened backup of a followed phone, or of another machine.
package struct Delivery: Sendable {
    /// The accounts in use, each with a uuid.
    package var entries: [Account]
    /// The accounts that another machine has removed. A phone's backup has none.
    package var removed: [Account] = []
    /// The uuids of the entries that could not be read.
    package var unreadEntries: Set<String> = []
    /// The notes and icons that could not be read, by the fingerprints of their entries.
    package var unreadFields: [UInt64: Set<Field>] = [:]
    /// Whether the app has no ids for its entries, so that the uuids are made from their names.
    package var goesByNames: Bool = false
    /// Whether it is another machine's backup, and no phone's.
    package var isFromMachine: Bool = false
    /// Whether an entry is unreadable and cannot be named, so that any may still be there.
    package var hasUnknownGaps: Bool = false
    /// Whether it is known to be the newest, and whole. Any other can only add accounts.
    package var isNewest: Bool = true

    package init(entries: [Account]) { self.entries = entries }
}

/// The accounts and groups of a phone that the user has left out for good.
package struct Exclusions: Codable, Equatable, Sendable {
    package var groups: Set<String> = []
    /// The fingerprints of the keys.
    package var keys: Set<UInt64> = []
    private var uuids: Set<String> = []

    package init() {}

    package func excludes(_ account: AccountInfo) -> Bool {
        keys.contains(account.fingerprint) || groups.contains { account.isIn(group: $0) }
    }

    /// Notes each excluded entry's present key and uuid, so that it stays out when one of them or its group changes.
    mutating func track(_ entries: [Account]) {
        for entry in entries
        where excludes(entry.info) || uuids.contains(entry.details.uuid) {
            keys.insert(entry.credential.fingerprint)
            uuids.insert(entry.details.uuid)
        }
    }

    /// The same choice without what was tracked, to be changed by the user.
    package func choice(among entries: [Account]) -> Exclusions {
        var choice = self
        choice.track(entries)
        let singles = entries.filter { entry in !groups.contains { entry.info.isIn(group: $0) } }
        choice.keys.formIntersection(singles.map(\.credential.fingerprint))
        choice.uuids = []
        return choice
    }
}
