enum KeePassXC {
    /// The export includes the recycle bin, as a group directly under the root.
    static let columns = LoginTable.Columns(
        totp: "totp", title: "title", username: "username",
        trash: ("group", { $0.split(separator: "/").dropFirst().first == "Recycle Bin" }))
}
