import Support

/// What could be read, and a word on each item that could not.
package struct Loaded<Value: Sendable>: Sendable {
    package var value: Value
    package internal(set) var faults: [Failure]
    /// Of the account items among them, which can only be deleted.
    package internal(set) var unreadableIDs: [String] = []
    /// How many accounts were there before, and are gone without our having removed them.
    package internal(set) var lost: Int = 0
    /// Why `lost` is not known.
    package internal(set) var lossCheckFault: Failure?
}

extension Loaded: Equatable where Value: Equatable {}
