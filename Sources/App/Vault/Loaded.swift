import Support

/// What could be read, and a word on each item that could not.
package struct Loaded<Value: Sendable>: Sendable {
    package let value: Value
    package let problems: [Failure]
    /// Of the account items among them, which `purge` takes.
    package var unreadableIDs: [String] = []
}
