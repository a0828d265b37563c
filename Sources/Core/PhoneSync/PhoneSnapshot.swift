import Accounts
import BackupPolicy

/// What a phone's vault held when it was last applied. Only by this can its edits be told from ours.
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

    /// By uuid.
    var entries: [String: Entry] = [:]
    /// The uuids of accounts that left the phone many at once. They stay here until the user decides.
    var held: Set<String> = []
    /// The keys that the phone has dropped. Unlike those that the user removed here, they come back if it gets
    /// them back.
    var departed: Set<UInt64> = []

    package init() {}

    /// The accounts whose removal waits for the user to decide.
    package func heldAccounts(among current: [Account]) -> [Account] {
        current.filter { held.contains($0.details.uuid) }
    }

    package var holdsAny: Bool { !held.isEmpty }

    /// The user has answered.
    package mutating func release() { held = [] }

    /// The fingerprints of the keys that the phone has.
    package var keys: Set<UInt64> { Set(entries.values.map(\.key)) }

    /// This snapshot, knowing of the departures in `next`. It is stored before they are made, so that after a kill
    /// they are not taken for the user's own removals.
    package func expectingDepartures(of next: PhoneSnapshot) -> PhoneSnapshot {
        var snapshot = self
        snapshot.departed.formUnion(next.departed)
        return snapshot
    }
}

/// What can be edited on either side without touching the rest. The order is stored, so add at the end.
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
