extension [Account] {
    /// The gap between neighbours, which leaves room to move an account with one write.
    private static var spacing: Int { 1024 }

    /// The accounts in the user's order. Those without one come last, and ties go by id.
    package var inListOrder: [Account] {
        sorted { left, right in
            guard left.order != right.order else { return left.id < right.id }
            guard let leftOrder = left.order, let rightOrder = right.order else { return right.order == nil }
            return leftOrder < rightOrder
        }
    }

    /// The orders of accounts added after these, one after another.
    package var nextOrders: some Sequence<Int> {
        sequence(first: compactMap(\.order).max() ?? 0) { Swift.min($0, .max - Self.spacing) + Self.spacing }
            .dropFirst()
    }

    /// The new orders, by id, that move the account at `source` to `destination` in this ordered list. Only
    /// that account changes, unless its new neighbours leave no room.
    package func orders(moving source: Int, to destination: Int) -> [String: Int] {
        let place = Swift.min(Swift.max(destination, 0), count - 1)
        guard place != source else { return [:] }
        var moved = self
        moved.insert(moved.remove(at: source), at: place)
        if let order = moved.orderBetweenNeighbours(of: place) { return [moved[place].id: order] }

        var renumbered: [String: Int] = [:]
        for (account, order) in zip(moved, [].nextOrders) where account.order != order {
            renumbered[account.id] = order
        }
        return renumbered
    }

    /// Returns an order between those of the neighbours, or nil if there is no room or the account before
    /// has no order and so comes after any that has.
    private func orderBetweenNeighbours(of place: Int) -> Int? {
        let before = place > 0 ? self[place - 1].order : nil
        let after = place + 1 < count ? self[place + 1].order : nil
        // Another app's orders can be so large that the sums below would overflow.
        let safe = Int.min / 4..<Int.max / 4
        guard [before, after].allSatisfy({ safe.contains($0 ?? 0) }) else { return nil }
        if place == 0 { return (after ?? 0) - Self.spacing }
        guard let before else { return nil }
        guard let after else { return before + Self.spacing }
        return after - before >= 2 ? before + (after - before) / 2 : nil
    }
}
