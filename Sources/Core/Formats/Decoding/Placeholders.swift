import Accounts

/// What other apps write where their entry has no name. KeePassXC has the first of each in its URIs, wherever those go,
/// and Bitwarden the dashes.
enum Placeholders {
    static let issuers: Set<String> = ["KeePassXC", "--"]
    static let names: Set<String> = ["none", "--"]
}

extension Account {
    mutating func dropPlaceholders() {
        if Placeholders.issuers.contains(issuer) { issuer = "" }
        if Placeholders.names.contains(name) { name = "" }
        if labelPrefix.map(Placeholders.issuers.contains) == true { labelPrefix = nil }
    }
}
