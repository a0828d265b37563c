import Accounts
import BackupPolicy

/// A digest of the phone's vault as it was last applied, by which the phone's edits are told from ours.
package struct PhoneSnapshot: Codable, Equatable, Sendable {
    struct Entry: Codable, Equatable {
        let key: UInt64
        /// A hash for each `Field`.
        let fields: [UInt32]

        init(_ account: Account) {
            key = account.credential.fingerprint
            fields = Field.allCases.map {
                UInt32(truncatingIfNeeded: digest(of: $0.value(in: account)))
            }
        }

        func agrees(with other: Entry, on field: Field) -> Bool {
            fields.dropFirst(field.rawValue).first == other.fields.dropFirst(field.rawValue).first
        }
    }

    /// The phone's entries, by uuid.
    var entries: [String: Entry] = [:]
    /// The uuids of accounts that the phone deleted in bulk. They stay until the user confirms.
    var held: Set<String> = []
    /// The keys that the phone has dropped. Unlike keys removed here, they are restored if they return to the phone.
    var departed: Set<UInt64> = []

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

/// A field that either side can edit independently. The order is stored, so add new cases at the end.
enum Field: Int, CaseIterable {
    case issuer, name, note, groups, favourite, icon

    func value(in account: Account) -> [String] {
        switch self {
        case .issuer: [account.issuer]
        case .name: [account.name]
        case .note: [account.details.note]
        case .groups: account.details.groups.sorted()
        case .favourite: account.details.isFavourite ? ["yes"] : []
        case .icon: [account.details.icon?.hex ?? ""]
        }
    }

    func isEmpty(in account: Account) -> Bool { value(in: account).allSatisfy(\.isEmpty) }

    func copy(from source: Account, to account: inout Account) {
        switch self {
        case .issuer: account.rename(issuer: source.issuer, name: nil)
        case .name: account.name = source.name
        case .note: account.details.note = source.details.note
        case .groups: account.details.groups = source.details.groups
        case .favourite: account.details.isFavourite = source.details.isFavourite
        case .icon: account.details.icon = source.details.icon
        }
    }
}
