import Support

/// What could be read, and a word on each item that could not.
package struct Loaded<Value: Sendable>: Sendable {
    package let value: Value
    package internal(set) var problems: [Failure]
    /// Of the account items among them, which can only be deleted.
    package internal(set) var unreadableIDs: [String] = []
}

extension Loaded: Equatable where Value: Equatable {}
