import Support

extension Failure {
    package static let screenShared: Failure = Failure(
        "that is hidden while the screen is shared",
        hint: "a search still finds an account, and its code can be copied")
    package static let wrongPassword: Failure = Failure("the password is wrong")
    package static let damagedLock: Failure = Failure(
        "the lock's item in the keyring is damaged or gone, so the accounts cannot be opened",
        remedy: .replaceLock)
}
