import Accounts
import Formats
import Gets
import Icons
import Support
import Vault

extension Findings {

    /// Whether storing would bring back catches, or pictures of `present` accounts, that are missing here.
    package func restoresExtras(
        for present: [Account], beside catches: [Catch], pictures: PictureFolder
    ) -> Bool {
        guard !present.isEmpty else { return false }
        var collection = CatchCollection(catches)
        // Catches that cannot be read cannot be restored either.
        let saved = imported.savedCatches.flatMap { (try? StoredCatches.decode($0)) ?? [] }
        return saved.contains { collection.insert($0) }
            || present.contains {
                $0.details.icon.flatMap { imported.pictures[$0] } != nil && !pictures.has(.own, of: $0)
            }
    }

    /// The details that only the sources have: those that could not be read, and those in whose place
    /// an account has its own.
    func leftBehind(after additions: [Addition]) -> LeftBehind {
        var left = imported.leftBehind
        for addition in additions {
            guard let kept = addition.stored?.details else { continue }
            let offered = addition.offered.details
            if !offered.note.isEmpty && offered.note != kept.note { left.count(.note) }
            if !offered.alias.isEmpty && offered.alias != kept.alias { left.count(.alias) }
            if offered.icon != nil && offered.icon != kept.icon { left.count(.icon) }
            let groups = Set(kept.groups.map { $0.lowercased() })
            for group in offered.groups where !groups.contains(group.lowercased()) { left.count(.group) }
        }
        return left
    }

    package mutating func rename(issuer: String?, name: String?) {
        imported.rename(issuer: issuer, name: name)
    }

    package mutating func give(pin: String, to account: Account) throws(Failure) {
        try imported.give(pin: pin, to: account)
    }
}
