import Support

/// A keyring item that is to be deleted for good.
package enum Deletion: Equatable, Sendable {
    case account(AccountInfo, AccountState)
    case unreadable(id: String, AccountState)

    package var state: AccountState {
        switch self {
        case .account(_, let state), .unreadable(_, let state): state
        }
    }

    package var title: String { label.text }

    package var label: Message {
        switch self {
        case .account(let account, _): account.label
        case .unreadable(let id, _): Message("the unreadable item {id}", ["id": id.quoted])
        }
    }

    /// Every removed account, but for a phone's key that the user has yet to decide about.
    package static func all(among removed: [AccountInfo]) -> [Deletion] {
        removed.filter { $0.removalReason != .disputed }.map { .account($0, .removed) }
    }

    /// What a query picks for deleting: the best match, among the removed accounts and the current ones
    /// together. Of two that match equally well it is the removed one, and one in use needs its exact name. Without a query, all the removed.
    package static func picked(
        by query: String?, current: Loaded<[AccountInfo]>, removed: Loaded<[AccountInfo]>
    )
        throws(Failure) -> [Deletion]
    {
        guard let query else { return all(among: removed.value) }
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
            throw Failure(.purgeNeedsWholeName, ["account": account.title])
        }
        return [.account(account, .current)]
    }
}
