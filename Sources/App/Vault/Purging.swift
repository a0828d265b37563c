import Accounts
import Support

extension Deletion {
    /// What a query picks for deleting: the best match, among the removed accounts and the current ones
    /// together. Of two that match equally well it is the removed one, and one in use needs its exact name. Without a query, all the removed.
    package static func picked(by query: String?, current: Loaded<[Account]>, removed: Loaded<[Account]>)
        throws(Failure) -> [Deletion]
    {
        guard let query else { return removed.value.map { .account($0, .removed) } }
        if removed.unreadableIDs.contains(query) { return [.unreadable(id: query, .removed)] }
        if current.unreadableIDs.contains(query) { return [.unreadable(id: query, .current)] }
        // All loose matches count as equal, so that a guess never prefers an account that is in use.
        let currentMatch = current.value.bestMatches(for: query).map { min($0.match, .soleMention) }
        let removedMatch = removed.value.bestMatches(for: query).map { min($0.match, .soleMention) }
        if let removedMatch, removedMatch <= currentMatch ?? removedMatch {
            return [.account(try removed.value.picked(by: query), .removed)]
        }
        let account = try current.value.picked(by: query)
        guard currentMatch != .soleMention else {
            throw Failure(
                "no removed account matches, and \(account.title) is in use",
                hint: "to delete it for good, give its whole name or its id")
        }
        return [.account(account, .current)]
    }
}
