import Support

/// A value that was read from the keyring, with a failure for each item that could not be.
package struct Loaded<Value: Sendable>: Sendable {
    package var value: Value
    package var faults: [Failure]
    /// The ids of the unreadable account items, which can only be deleted.
    package var unreadableIDs: [String] = []
    /// How many accounts were there before, and are gone without our having removed them.
    package var lost: Int = 0
    /// Why `lost` is not known.
    package var lossCheckFault: Failure?

    package init(value: Value, faults: [Failure] = []) {
        self.value = value
        self.faults = faults
    }

    package func map<Other>(_ transform: (Value) -> Other) -> Loaded<Other> {
        var other = Loaded<Other>(value: transform(value), faults: faults)
        other.unreadableIDs = unreadableIDs
        other.lost = lost
        other.lossCheckFault = lossCheckFault
        return other
    }
}

extension Loaded: Equatable where Value: Equatable {}
