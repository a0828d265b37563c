/// What has been typed into an account's details. It waits sealed while the lock is closed.
struct DetailsDraft: Codable, Equatable {
    let accountID: String
    let alias: String
    let groups: String
    /// Nil unless it has been changed.
    let note: String?
}
