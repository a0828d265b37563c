import Support

/// What one catch adds to the collection, in the words that every front end uses.
package struct Reward: Equatable, Sendable {
    package enum Gain: Sendable {
        /// The first of its kind.
        case kind
        case code
        /// The last code that its kind lacked.
        case set
        case nothing
    }

    package let kind: Kind
    package let gain: Gain
    /// How many of the kind's codes the collection has with it.
    package let caught: Int

    package var headline: String {
        switch gain {
        case .kind: "New kind: \(kind.displayName)!"
        case .code: "\(kind.displayName): \(tally)"
        case .set: "Set complete: \(kind.displayName)!"
        case .nothing: "\(kind.displayName), once more"
        }
    }

    package var detail: String {
        let isWhole = caught == kind.count
        if kind.coincidence != nil {
            return gain == .kind ? "A moment to remember." : "Another moment for the collection."
        }
        return switch gain {
        case .kind: isWhole ? "The one and only." : "That's \(tally)."
        case .code: "\((kind.count - caught).grouped) to go."
        case .set: "You have all \(caught.grouped)."
        case .nothing: isWhole ? "You had it already." : "You had this code, so it's still \(tally)."
        }
    }

    private var tally: String { "\(caught.grouped) of \(kind.count.grouped)" }
}
