import Accounts
import Crypto
import Names

extension Replacement {
    /// Something that a new key can have in common with a stored account.
    private enum Likeness: Hashable {
        case key(Secret)
        case uuid(String)
        case names(String, String)

        static func all(of account: Account) -> [Likeness] {
            let uuid = account.details.uuid
            let hasName = !(account.issuer + account.name).isEmpty
            return [.key(account.credential.key)] + (uuid.isEmpty ? [] : [.uuid(uuid)])
                + (hasName ? [.names(account.issuer.caseless, account.fullName.caseless)] : [])
        }
    }

    /// Finds the offered keys that look like successors. An account that is itself offered, or that has a namesake,
    /// is never replaced.
    package static func all(among offered: [Account], for stored: [Account]) -> [Replacement] {
        let offeredKeys = Set(offered.map(\.credential))
        var known = Set(stored.map(\.credential))
        var candidates: [Likeness: [Account]] = [:]
        for account in stored where !offeredKeys.contains(account.credential) {
            for likeness in Likeness.all(of: account) { candidates[likeness, default: []].append(account) }
        }
        var taken: Set<String> = []
        return offered.compactMap { new in
            guard known.insert(new.credential).inserted,
                let alike = Likeness.all(of: new).compactMap({ candidates[$0] }).first, alike.count == 1,
                taken.insert(alike[0].id).inserted
            else { return nil }
            return Replacement(
                old: alike[0].info, new: new.info, isSameKey: alike[0].credential.key == new.credential.key)
        }
    }
}
