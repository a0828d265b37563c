import Accounts

/// A digest of the phone's vault as it was last applied, by which the phone's edits are told from ours.
package struct PhoneSnapshot: Codable, Equatable, Sendable {
    /// The phone's entries, by uuid.
    var entries: [String: Baseline] = [:]
    /// The uuids of accounts that the phone deleted in bulk. They stay until the user confirms.
    var held: Set<String> = []
    /// The keys that the phone has dropped. Unlike keys removed here, they are restored if they return to the phone.
    var departed: Set<UInt64> = []

    /// What the user has left out. Earlier releases left nothing out.
    package var exclusions: Exclusions?

    package init() {}

    /// The accounts whose removal waits for the user to decide.
    package func heldAccounts(among current: [Account]) -> [Account] {
        current.filter { held.contains($0.details.uuid) }
    }

    package var holdsAny: Bool { !held.isEmpty }

    /// Clears the held removals, once the user has decided.
    package mutating func release() { held = [] }

    /// The fingerprints of the keys that the phone has.
    package var keys: Set<UInt64> { Set(entries.values.map(\.key)) }

    /// Returns this snapshot with the departures of `next` added. Store it before removing those accounts, so
    /// that after a crash they are not taken for the user's own removals.
    package func expectingDepartures(of next: PhoneSnapshot) -> PhoneSnapshot {
        var snapshot = self
        snapshot.departed.formUnion(next.departed)
        return snapshot
    }
}
