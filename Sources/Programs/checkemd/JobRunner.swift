import BackupPolicy
import Config
import Context
import Desktop
import Folders
import Merging
import OpenVault
import PhoneSync
import Platform
import Schedule
import Support
import Wording

/// The shell around the `BackupScheduler`: it watches the folders, runs the jobs and words their news.
@MainActor
final class JobRunner {
    private let context: Context
    private let tell: @MainActor (Planner.Event) -> Void
    private var scheduler = BackupScheduler()
    private var config = Config()
    private var configText: String?
    private var contents: VaultSummary?
    private var lost = 0
    private var alarm: Alarm?
    private var alarmFault: Failure?
    private var jobWarnings: [BackgroundJob: [Failure]] = [:]
    private var recordWatches: [FileWatch] = []
    private var folderWatches: [FolderWatch] = []
    /// The last backup and the watch on its folder. The listing is of that backup's time or later.
    private var backupWatch: (record: BackupRecord, watch: FolderWatch)?
    private var status: BackupStatus { BackupStatus(config, context.locations) }

    init(_ context: Context, tell: @escaping @MainActor (Planner.Event) -> Void) throws(Failure) {
        self.context = context
        self.tell = tell
        alarm = try Alarm { [unowned self] in send(.woke) }
        recordWatches = status.files.map { FileWatch(path: $0) { [unowned self] in readRecords() } }
    }

    var faults: [Failure] {
        scheduler.failures + ([alarmFault] + folderWatches.map(\.fault)).compactMap(\.self)
            + BackgroundJob.allCases.flatMap { jobWarnings[$0] ?? [] }
    }

    func configLoaded(_ loaded: ConfigFile.Loaded) {
        let hasNewFolders = loaded.config.followedFolders != config.followedFolders
        let hasNewText = loaded.text != configText
        config = loaded.config
        configText = loaded.text
        if hasNewFolders { watchFolders() }
        readRecords()
        if hasNewText, contents != nil { tellOfContents() }
    }

    func keyringWasRead(_ contents: VaultSummary?, lost: Int) {
        self.contents = contents
        self.lost = lost
        readRecords()
        tellOfContents()
    }

    func readRecords() {
        var records = status.records
        let last = records.backupFolder == nil ? nil : records.lastBackup
        if last != backupWatch?.record {
            backupWatch = last.map {
                (
                    $0,
                    FolderWatch(folder: $0.folder, suffixes: [$0.name], polls: false) { [unowned self] in
                        readRecords()
                    }
                )
            }
        }
        // A newest backup that is damaged or deleted is written again.
        if last?.isDamaged(in: backupWatch?.watch.listing) == true { records.lastBackup = nil }
        send(.recordsRead(records))
    }

    private func tellOfContents() {
        send(
            .keyringRead(
                contents.map {
                    BackupScheduler.Contents(
                        digest: $0.digest.with(config: configText), hasBackupKey: $0.hasBackupKey,
                        lost: lost)
                }))
    }

    private func watchFolders() {
        folderWatches = status.followedFolders.map {
            FolderWatch(folder: $0, suffixes: PhoneFile.suffixes, polls: true) { [unowned self] in
                send(.phoneFolderChanged)
            }
        }
    }

    private func send(_ event: BackupScheduler.Event) {
        for effect in scheduler.handle(event, at: context.clock.milliseconds()) {
            switch effect {
            case .run(let job): run(job)
            case .warn(.backup, let failure): warn(.backup, "No backup was made", of: failure)
            case .warn(.follow, let failure):
                warn(.following, "Out of step with your phone", of: failure)
            case .warnOfLoss(let count):
                warn(.loss, "Accounts are missing", of: count > 0 ? status.loss(of: count) : nil)
            case .setAlarm(let time):
                alarmFault = nil
                do { try alarm?.set(toMilliseconds: time) } catch { alarmFault = error }
            }
        }
    }

    private func run(_ job: BackgroundJob) {
        inBackground {
            try JSON.decode(
                JobReport.self, from: Launcher.output(of: [Paths.command, "job", job.rawValue], seconds: 900))
        } then: { [self] result in
            let report =
                switch result {
                case .success(let report): report
                case .failure(let error): JobReport(failure: Failure(error))
                }
            jobWarnings[job] = report.warnings
            readRecords()
            send(.jobEnded(job, report.failure))
            tellOfPhone(report)
            if report.suggestsVerifying {
                let lines: [Message] = [
                    "Prove it under Backups in the window, or with \"checkem backup --verify\"."
                ]
                tell(
                    .statusPosted(
                        StatusPopup(
                            .password, title: "Do you still know your backups' password?", body: lines)))
            }
        }
    }

    private func warn(_ subject: StatusPopup.Subject, _ summary: Message, of failure: Failure?) {
        guard let failure else { return tell(.statusWithdrawn(subject)) }
        tell(
            .statusPosted(
                StatusPopup(
                    subject, title: summary,
                    body: [
                        failure.statement.sentence,
                        Message(
                            "Open Check 'em, or run \"{command}\".",
                            ["command": subject == .loss ? "checkem recover" : "checkem doctor"]),
                    ])))
    }

    func tellOfPhone(_ report: JobReport) {
        guard report.hasNews else { return }
        let sentences =
            report.news.sentences(naming: 2) + [report.news.gapSentence(naming: 2)].compactMap(\.self)
        var lines = config.showsGets ? sentences.map(\.sentence) : []
        if !report.news.disputed.isEmpty { lines.append("Open Check 'em to choose which key to use.") }
        if report.unreadEntries > 0 {
            lines.append(
                Message(
                    "{count} entry cannot be read. \"checkem import\" of the phone's backup says why.",
                    plural:
                        "{count} entries cannot be read. \"checkem import\" of the phone's backup says why.",
                    ["count": report.unreadEntries]))
        }
        let summary =
            report.news.isEmpty
            ? "From your phone" : Message("From your phone: {amounts}", ["amounts": report.news.amounts.list])
        tell(.statusPosted(StatusPopup(.phone, title: summary, body: lines, until: context.now + 15)))
    }
}
