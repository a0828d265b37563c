/// A part of an account that can be edited, and so merged, apart from the others.
package enum Field: String, Sendable {
    case issuer, name, note, groups, favourite, icon, alias, sites
    case key
    /// Whether the account is in use or removed.
    case state

    /// The fields that describe an account. Their order is stored, so add new ones at the end.
    package static let descriptive: [Field] = [
        .issuer, .name, .note, .groups, .favourite, .icon, .alias, .sites,
    ]

    /// A descriptive field's value, to compare and to hash.
    package func value(in account: Account) -> [String] {
        switch self {
        case .issuer: [account.issuer]
        case .name: [account.name]
        case .note: [account.details.note]
        case .groups: account.details.groups.sorted()
        case .favourite: account.details.isFavourite ? ["yes"] : []
        case .icon: [account.details.icon?.hex ?? ""]
        case .alias: [account.details.alias]
        case .sites: account.details.sites.map(\.text).sorted()
        case .key, .state: []
        }
    }

    package func isEmpty(in account: Account) -> Bool { value(in: account).allSatisfy(\.isEmpty) }

    package func copy(from source: Account, to account: inout Account) {
        switch self {
        case .issuer: account.rename(issuer: source.issuer, name: nil)
        case .name: account.name = source.name
        case .note: account.details.replaceNote(with: source.details.note)
        case .groups: account.details.groups = source.details.groups
        case .favourite: account.details.isFavourite = source.details.isFavourite
        case .icon: account.details.icon = source.details.icon
        case .alias: account.details.alias = source.details.alias
        case .sites: account.details.sites = source.details.sites
        case .key, .state: break
        }
    }
}
