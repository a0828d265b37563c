import Support

/// What one catch adds to the collection, in the words that every front end uses.
package struct Reward: Equatable, Sendable {
    package enum Gain: Sendable {
        /// The first catch of its kind.
        case kind
        case code
        /// The last code that its kind lacked.
        case set
        case nothing
    }

    package let kind: Kind
    package let gain: Gain
    /// How many of the kind's codes the collection has, including this one.
    package let caught: Int

    package var title: Message {
        switch gain {
        case .kind: Message("New kind: {kind}!", values)
        case .code: Message("{kind}: {caught} of {total}", values)
        case .set: Message("Set complete: {kind}!", values)
        case .nothing: Message("{kind}, once more", values)
        }
    }

    /// All of it in one line, for a GET that was caught by taking its code.
    package var news: Message {
        Message("{headline} It is in your collection. {title}", ["headline": kind.headline, "title": title])
    }

    package var subtitle: Message {
        let isWhole = caught == kind.count
        if kind.coincidence != nil {
            return gain == .kind ? "A moment to remember." : "Another moment for the collection."
        }
        return switch gain {
        case .kind: isWhole ? "The one and only." : Message("That's {caught} of {total}.", values)
        case .code: Message("{count} to go.", plural: "{count} to go.", ["count": kind.count - caught])
        case .set: Message("You have all {caught}.", values)
        case .nothing where isWhole: "You had it already."
        case .nothing: Message("You had this code, so it's still {caught} of {total}.", values)
        }
    }

    private var values: Message.Values { ["kind": kind.label, "caught": caught, "total": kind.count] }

}

extension [Reward] {
    /// The one to celebrate when several come at once.
    package var best: Reward? {
        let order: [Reward.Gain] = [.set, .kind, .code, .nothing]
        func rank(_ reward: Reward) -> (Int, Int) {
            (order.firstIndex(of: reward.gain) ?? 0, reward.kind.count)
        }
        return self.min { rank($0) < rank($1) }
    }

    /// How many were caught, after their codes had expired.
    package var tally: Message {
        Message("Caught {count} GET!", plural: "Caught {count} GETs!", ["count": count])
    }
}
