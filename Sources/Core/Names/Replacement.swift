/// A new key that looks like the successor of a stored one. Only the user can say that it is.
package struct Replacement: Equatable, Sendable {
    package let old: AccountInfo
    package let new: AccountInfo
    /// The key is the same, and its type or settings are not: one of the two gives wrong codes.
    package let isSameKey: Bool

    package init(old: AccountInfo, new: AccountInfo, isSameKey: Bool) {
        self.old = old
        self.new = new
        self.isSameKey = isSameKey
    }
}
