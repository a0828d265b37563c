import Accounts
import Formats
import Merging
import Names
import Support

/// What following a folder would bring, for the user to choose from before anything is stored.
package struct FollowPreview: Sendable {
    package static let counterNotice: Message =
        "A counted (HOTP) code that you take here leaves the phone behind, since nothing is written back. The site may then refuse the phone’s next code."

    /// The folder to follow, which may lie inside the one that the user chose.
    package let folder: String
    /// The accounts that are not here yet.
    package let newcomers: [AccountInfo]
    package let alreadyHere: Int
    /// What is left out. It starts as the user last chose.
    package var exclusions: Exclusions

    private let app: PhoneBackup.App
    private let hasCounted: Bool
    let link: PhoneLink
    /// The backup that was opened, so that its key need not be derived again.
    let arrival: FollowedFolder.Arrival

    init(
        folder: String, app: PhoneBackup.App, link: PhoneLink, arrival: FollowedFolder.Arrival, stored: Merge
    ) {
        self.folder = folder
        self.app = app
        self.link = link
        self.arrival = arrival
        let delivery = arrival.contents?.delivery ?? Delivery(entries: [])
        var everything = link.snapshot
        everything.exclusions = nil
        var merge = stored
        _ = merge.follow(delivery, from: folder, after: everything)
        newcomers = merge.added.map(\.info)
        alreadyHere = delivery.entries.count - newcomers.count
        exclusions = (link.snapshot.exclusions ?? Exclusions()).choice(among: delivery.entries)
        hasCounted = delivery.entries.contains { $0.credential.scheme == .hotp }
    }

    package var chosen: [AccountInfo] { newcomers.filter { !exclusions.excludes($0) } }

    /// Leaves out the one new account that a query picks.
    package mutating func leaveOut(account query: String) throws(Failure) {
        exclusions.keys.insert(try newcomers.picked(by: query).fingerprint)
    }

    /// Leaves out a group of the phone's, with the accounts that join it later.
    package mutating func leaveOut(group: String) throws(Failure) {
        _ = try (arrival.contents?.delivery.entries ?? []).members(of: group)
        exclusions.groups.insert(group)
    }

    /// What the user should know before they agree.
    package var notices: [Message] {
        let password = Message(
            "{app} salts each backup anew, so its password has to be stored, in your keyring and in your own backups.",
            ["app": app.rawValue])
        return (link.isSlow ? [password] : []) + (hasCounted ? [Self.counterNotice] : [])
    }
}
