extension [Account] {
    /// The gap between neighbours, which leaves room to move an account with one write.
    private static var spacing: Int { 1024 }

    /// In the user's order; accounts without one come last, and ties go by id.
    package var inListOrder: [Account] {
        sorted {
            ($0.order == nil ? 1 : 0, $0.order ?? 0, $0.id) < ($1.order == nil ? 1 : 0, $1.order ?? 0, $1.id)
        }
    }

    /// The orders of accounts added after these, one after another.
    package var nextOrders: some Sequence<Int> {
        sequence(first: compactMap(\.order).max() ?? 0) { Swift.min($0, .max - Self.spacing) + Self.spacing }
            .dropFirst()
    }

    /// The new orders, by id, that move the account at `source` to `destination` in this ordered list.
    /// That is one, unless its new neighbours leave no room.
    package func orders(moving source: Int, to destination: Int) -> [String: Int] {
        var list = self
        let place = Swift.min(Swift.max(destination, 0), count - 1)
        guard place != source else { return [:] }
        list.insert(list.remove(at: source), at: place)
        let usable = Int.min / 4..<Int.max / 4
        let after = place + 1 < count ? list[place + 1].order : nil
        let before =
            place > 0 ? list[place - 1].order : Swift.max(after ?? 0, usable.lowerBound) - 2 * Self.spacing
        if let before, usable.contains(before), case let limit = after ?? before + 2 * Self.spacing,
            usable.contains(limit), limit - before >= 2
        {
            return [list[place].id: before + (limit - before) / 2]
        }
        let renumbered = zip(list, [].nextOrders).filter { $0.order != $1 }.map { ($0.id, $1) }
        return Dictionary(renumbered) { $1 }
    }
}
