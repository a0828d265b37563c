import BackupPolicy
import Config
import Context
import Platform
import Support

/// Sees to it that backups are made and the phone is followed, and speaks up when accounts are lost.
@MainActor
final class Keeper {
    var changed: MainLoop.Handler = {}
    /// Whether a popup may name accounts just now.
    var mayName: @MainActor () -> Bool = { false }

    private let messenger: Messenger
    private lazy var backups = ErrandRunner(.backup, messenger: messenger) { [unowned self] _ in
        backupEnded()
    }
    private lazy var follows = ErrandRunner(.follow, messenger: messenger) { [unowned self] in
        followEnded($0)
    }
    private var alarm: Alarm?
    private var folderWatches: [FileWatch] = []
    private var config = Config()
    /// Nil while the keyring is closed.
    private var digest: ContentDigest?
    private var lostCount = 0
    private var loss: Failure?
    private var lossCheckFault: Failure?
    /// Why it is not known when the next backup is due.
    private var planningTrouble: Failure?

    init(messenger: Messenger) throws(Failure) {
        self.messenger = messenger
        alarm = try Alarm { [unowned self] in planBackup() }
    }

    var faults: [Failure] {
        ([loss, lossCheckFault, backups.trouble, follows.trouble, planningTrouble]
            + folderWatches.map(\.fault))
            .compactMap { $0 }
    }

    func configLoaded(_ new: Config) {
        let foldersChanged = new.followedFolders != config.followedFolders
        config = new
        if foldersChanged {
            folderWatches = new.followedFolders.map { folder in
                FileWatch(folder: Paths.expanded(folder)) { [unowned self] in follow() }
            }
            follow()
        }
        planBackup()
    }

    func keyringWasRead(_ contents: KeyringContents?) {
        let hasOpened = digest == nil
        let haveAccountsChanged = digest?.accounts != contents?.digest.accounts
        digest = contents?.digest
        if let contents { noteLost(contents.accounts.lost) }
        lossCheckFault = contents?.accounts.lossCheckFault
        if hasOpened || digest == nil || follows.trouble != nil { follow() }
        // The last backup, or the key for the next, may be gone since we last looked. The command finds out.
        planBackup(evenIfNotDue: haveAccountsChanged)
    }

    private func follow() {
        if digest == nil || config.followedFolders.isEmpty { follows.cancel() } else { follows.request() }
    }

    private func planBackup(evenIfNotDue: Bool = false) {
        let safety = Safety(config)
        do {
            try alarm?.set(to: nil)
            guard let digest, let folder = safety.folder else { return backups.cancel() }
            let now = WallClock.now
            let due = BackupRecord.due(after: try safety.lastBackup.read(), of: digest, in: folder, now: now)
            if due == now || evenIfNotDue || backups.trouble != nil { backups.request() }
            if due != now { try alarm?.set(to: due) }
            planningTrouble = nil
        } catch {
            planningTrouble = error
            backups.request()
        }
    }

    private func noteLost(_ count: Int) {
        defer { lostCount = count }
        loss = count > 0 ? Safety(config).loss(of: count) : nil
        guard let loss else { return messenger.withdraw(.loss) }
        if count > lostCount { messenger.warn("Accounts are missing", of: loss, about: .loss) }
    }

    private func backupEnded() {
        planningTrouble = nil
        changed()
    }

    private func followEnded(_ report: Errand.Report) {
        var lines = mayName() ? report.news.lines(naming: 2).map { $0 + "." } : []
        if report.unreadEntries > 0 {
            let entries = report.unreadEntries.counted("entry", plural: "entries")
            lines.append("\(entries) cannot be read. \"checkem import\" of the phone's backup says why.")
        }
        if !report.news.isEmpty || report.unreadEntries > 0 {
            let summary = report.news.isEmpty ? "From your phone" : "From your phone: \(report.news.counts)"
            messenger.say(summary, lines, about: .phone, seconds: 15)
        }
        changed()
    }
}
