import Config
import Platform
import Safekeeping
import Support
import Workflows

/// Sees to it that backups are made and the phone is followed, and speaks up when accounts are lost.
@MainActor
final class Keeper {
    var changed: MainLoop.Handler = {}
    /// Whether a popup may name accounts just now.
    var mayName: @MainActor () -> Bool = { false }

    private let messenger: Messenger
    private lazy var backups = ErrandRunner(.backup) { [unowned self] in backupEnded($0) }
    private lazy var follows = ErrandRunner(.follow) { [unowned self] in followEnded($0) }
    private var alarm: Alarm?
    private var folderWatches: [FileWatch] = []
    private var config = Config()
    /// Nil while the keyring is closed.
    private var digest: ContentDigest?
    private var lostCount = 0
    private var loss: Failure?
    private var censusTrouble: Failure?
    private var ownTrouble: Failure?

    init(messenger: Messenger) throws(Failure) {
        self.messenger = messenger
        alarm = try Alarm { [unowned self] in planBackup() }
    }

    var troubles: [Failure] {
        ([loss, censusTrouble, backups.trouble, follows.trouble, ownTrouble] + folderWatches.map(\.trouble))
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
        digest = contents?.digest
        if let contents { noteLost(contents.accounts.lost) }
        censusTrouble = contents?.accounts.censusTrouble
        if hasOpened || digest == nil || follows.trouble != nil { follow() }
        // The last backup may have been deleted since we last looked, which the command finds out.
        planBackup(evenIfNotDue: hasOpened)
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
            ownTrouble = nil
        } catch {
            ownTrouble = error
            backups.request()
        }
    }

    private func noteLost(_ count: Int) {
        defer { lostCount = count }
        loss = count > 0 ? Safety(config).loss(of: count) : nil
        guard let loss else { return messenger.withdraw(.loss) }
        if count > lostCount { messenger.warn("Accounts are missing", of: loss, about: .loss) }
    }

    private func backupEnded(_ report: Errand.Report) {
        ownTrouble = nil
        show(report, as: "No backup was made", about: .backup)
    }

    private func followEnded(_ report: Errand.Report) {
        if !report.news.isEmpty {
            messenger.say(
                "From your phone: \(report.news.counts)", mayName() ? report.news.lines(naming: 2) : [],
                about: .phone, seconds: 15)
        }
        show(report, as: "Out of step with your phone", about: .following)
    }

    private func show(_ report: Errand.Report, as summary: String, about subject: Messenger.Subject) {
        if let trouble = report.trouble {
            if report.isTroubleNew { messenger.warn(summary, of: trouble, about: subject) }
        } else {
            messenger.withdraw(subject)
        }
        changed()
    }
}
