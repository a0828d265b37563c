import Access
import Arguments
import BackupPolicy
import Config
import Context
import DaemonClient
import GetSearch
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

enum Status {
    static let command = Command(
        "status", "say what the daemon is doing", details: "It never asks for the keyring's password.",
        options: [.json],
        examples: ["checkem status"]
    ) { invocation, context in
        let live = try askDaemon()
        var status = try live ?? asSeenFromHere(context)
        // The daemon hears of a pause a moment after it has begun.
        status.pausedUntil = context.pauseEnd()
        // The daemon sends only that there is a mistake, so the file is read for its words.
        status.configError = status.configError.map { context.configFile.read().fault ?? $0 }
        let backups = context.backupStatus
        let lock = lockState(context, daemon: live)
        // Whatever is wrong with the keyring has a line of its own.
        if live?.keyring != .absent, let left = try? context.silent.lockRemainder(),
            !status.warnings.contains(where: { $0.code == left.code })
        {
            status.warnings.append(left)
        }
        if invocation.has(.json) {
            return try Console.print(
                json: Document(
                    status: status, isRunning: live != nil, lock: lock, backupFolder: backups.folder,
                    lastBackup: backups.lastBackupTime(), lastPhoneBackup: backups.lastPhoneBackup))
        }
        try Columns.print(
            rows(
                for: status, isRunning: live != nil, lock: lock,
                backups: backups.backupSummary(in: .system())?.text,
                phone: backups.phoneSummary(in: .system())?.text))
        for warning in status.warnings where !status.faults.contains(warning) {
            Console.warn(warning.message)
        }
        if live == nil { Console.hint(howToStart) }
    }

    private static let howToStart = "start it with \"\(ServiceUnit.enableCommand.joined(separator: " "))\""

    static func hintIfStopped(_ consequence: String) throws(Failure) {
        if try askDaemon() == nil { Console.hint("\(consequence); \(howToStart)") }
    }

    /// Without a session bus there can be no daemon.
    static func askDaemon() throws(Failure) -> DaemonStatus? {
        guard let bus = try? Bus.session() else { return nil }
        return try DaemonInterface.status(on: bus)
    }

    /// The lock's state. If the keyring cannot be read, it goes by whether the lock was on when it last could be.
    private static func lockState(_ context: Context, daemon: DaemonStatus?) -> LockState {
        if daemon?.keyring != .absent, let state = try? context.silent.lock.state() { return state }
        return context.lock.isOpen ? .open : context.locations.marker(.lockSeen).exists ? .closed : .off
    }

    private static func asSeenFromHere(_ context: Context) throws(Failure) -> DaemonStatus {
        var status = DaemonStatus()
        let file = context.configFile.read()
        let config = file.config
        var lost = 0
        status.kernel = try Kernel.chosen().name
        status.configError = file.fault
        do {
            let loaded = try context.silent.open(quietly: true).loaded
            status.keyring = .open
            status.accounts = loaded.value.count
            status.load = PopupLoad(Rules(config), accounts: loaded.value)
            status.warnings =
                context.warnings(of: loaded) + config.warnings(for: loaded.value)
            lost = loaded.lost
        } catch let state as KeyringUnavailable {
            status.keyring = state == .absent ? .absent : .locked
            status.isLockClosed = state == .closed
        } catch {
            status.faults = [Failure(error)]
            status.warnings = status.faults
        }
        status.warnings += context.backupStatus.failures.filter { $0.isWorthTelling(lost: lost) }
        return status
    }

    private static func rows(
        for status: DaemonStatus, isRunning: Bool, lock: LockState, backups: String?, phone: String?
    )
        -> [[Styled]]
    {
        var rows: [(String, Styled)] = [
            ("checkemd", isRunning ? Styled("running", .green) : Styled("not running", .red))
        ]
        switch status.keyring {
        case .open:
            rows.append(("Keyring", "open, \(status.accounts.counted("account"))"))
            if isRunning {
                let progress = status.isSearching ? ", still searching" : ""
                rows.append(
                    (
                        "Horizon",
                        "\(status.scheduled.counted("GET")) scheduled over \(status.horizonDays) days\(progress)"
                    ))
            }
            rows.append(("Expect", Styled(status.load.detailedEstimate.text)))
        case .locked: rows.append(("Keyring", status.isLockClosed ? "open" : Styled("locked", .yellow)))
        case .absent:
            rows.append(("Keyring", Styled(status.faults.isEmpty ? "no keyring" : "not open", .yellow)))
        }
        rows.append(("Lock", lock == .closed ? Styled("closed", .yellow) : Styled(lock.rawValue)))
        if let backups {
            rows.append(("Backups", Styled(backups)))
        } else if status.accounts > 0 {
            rows.append(("Backups", Styled("none; \(Remedy.setUpBackups.hint)", .yellow)))
        }
        if let phone { rows.append(("Phone", Styled(phone))) }
        if let end = status.pausedUntil {
            rows.append(("Paused", Styled("until \(LocalCalendar.system().stamp(end))", .yellow)))
        }
        rows.append(("Config", status.configError.map { Styled($0.message, .red) } ?? "fine"))
        if status.configError != nil { rows.append(("", "all that can be read is still in effect")) }
        rows += status.faults.map { ("Fault", Styled($0.message, .red)) }
        return (rows + [("Kernel", Styled(status.kernel))]).map { [Styled($0, .bold), $1] }
    }

    private struct Document: Encodable {
        enum CodingKeys: String, CodingKey {
            case running, keyring, lock, accounts, scheduled, searching, recomputes, kernel, warnings, faults
            case configError = "config_error"
            case backupFolder = "backup_folder"
            case lastBackup = "last_backup"
            case lastPhoneBackup = "last_phone_backup"
            case pausedUntil = "paused_until"
            case popupsPerDay = "popups_per_day"
        }

        let status: DaemonStatus
        let isRunning: Bool
        let lock: LockState
        let backupFolder: String?
        let lastBackup: Int?
        let lastPhoneBackup: Int?

        func encode(to encoder: any Encoder) throws {
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encode(isRunning, forKey: .running)
            try fields.encode(status.keyring.rawValue, forKey: .keyring)
            try fields.encode(lock.rawValue, forKey: .lock)
            try fields.encode(status.accounts, forKey: .accounts)
            try fields.encode(status.scheduled, forKey: .scheduled)
            try fields.encode(status.isSearching, forKey: .searching)
            try fields.encode(status.recomputes, forKey: .recomputes)
            try fields.encode(status.kernel, forKey: .kernel)
            try fields.encode(status.warnings.map(\.message), forKey: .warnings)
            try fields.encode(status.faults.map(\.message), forKey: .faults)
            try fields.encode(status.configError?.message, forKey: .configError)
            try fields.encode(backupFolder, forKey: .backupFolder)
            try fields.encode(lastBackup, forKey: .lastBackup)
            try fields.encode(lastPhoneBackup, forKey: .lastPhoneBackup)
            try fields.encode(status.pausedUntil, forKey: .pausedUntil)
            try fields.encode(status.load.total, forKey: .popupsPerDay)
        }
    }
}
