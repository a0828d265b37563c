import Accounts
import Formats
import Gets
import Names
import OpenVault
import Support
import Vault

extension Findings {

    /// Whether storing would bring back catches, or pictures of `present` accounts, that are missing here.
    package func restoresExtras(for present: [AccountInfo], beside catches: [Catch], in vault: OpenVault)
        throws -> Bool
    {
        guard !present.isEmpty else { return false }
        var collection = CatchCollection(catches)
        // Catches that cannot be read cannot be restored either.
        let saved = imported.savedCatches.flatMap { (try? StoredCatches.decode($0)) ?? [] }
        let offered = Set(imported.pictures.keys.map(\.hex))
        let pictured = present.filter {
            $0.icon.map(offered.contains) == true && vault.accounts.contains(where: $0.isSame)
        }
        return try saved.contains { collection.insert($0) } || !pictured.allSatisfy(vault.hasOwnPicture)
    }

    /// The details that only the sources have: those that could not be read, and those in whose place
    /// an account has its own.
    func leftBehind(after additions: [Addition]) -> LeftBehind {
        var left = imported.leftBehind
        for addition in additions {
            guard let kept = addition.stored?.details else { continue }
            let offered = addition.offered.details
            if !kept.hasHad(note: offered.note) { left.count(.note) }
            if !offered.alias.isEmpty && offered.alias != kept.alias { left.count(.alias) }
            if offered.icon != nil && offered.icon != kept.icon { left.count(.icon) }
            let groups = Set(kept.groups.map { $0.caseless })
            for group in offered.groups where !groups.contains(group.caseless) { left.count(.group) }
        }
        return left
    }

    package mutating func rename(issuer: String?, name: String?) {
        imported.rename(issuer: issuer, name: name)
    }

    package mutating func give(pin: String, to account: AccountInfo) throws(Failure) {
        for lacking in imported.lackingPINs.filter({ $0.info == account }).prefix(1) {
            try imported.give(pin: pin, to: lacking)
        }
    }
}
