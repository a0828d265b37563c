import Config
import Platform
import Support

/// What the daemon tells of itself.
package struct DaemonStatus: Equatable, Sendable {
    package enum KeyringStatus: String, Sendable { case open, locked, absent }

    package var keyring: KeyringStatus = .absent
    /// While it is, the keyring counts as locked.
    package var isLockClosed: Bool = false
    package var accounts: Int = 0
    package var scheduled: Int = 0
    package var isSearching: Bool = false
    package var recomputes: Int = 0
    package var load: PopupLoad = PopupLoad()
    package var horizonDays: Int = 0
    package var kernel: String = ""
    package var configError: String?
    package var pausedUntil: Int?
    package var warnings: [String] = []
    /// Those of the warnings that keep the daemon from doing its job.
    package var faults: [String] = []

    package init() {}

    init(_ fields: Variant) {
        keyring = fields["keyring"]?.string.flatMap(KeyringStatus.init) ?? keyring
        isLockClosed = fields["lock_closed"]?.bool ?? false
        accounts = fields["accounts"]?.int ?? 0
        scheduled = fields["scheduled"]?.int ?? 0
        isSearching = fields["searching"]?.bool ?? false
        recomputes = fields["recomputes"]?.int ?? 0
        load = PopupLoad(
            total: fields["popups_per_day"]?.double ?? 0, headsUps: fields["heads_ups_per_day"]?.double ?? 0)
        horizonDays = fields["horizon_days"]?.int ?? 0
        kernel = fields["kernel"]?.string ?? ""
        configError = fields["config_error"]?.string
        pausedUntil = fields["paused_until"]?.int
        warnings = fields["warnings"]?.children.compactMap(\.string) ?? []
        faults = fields["faults"]?.children.compactMap(\.string) ?? []
    }

    package var variant: Variant {
        var fields: [String: Variant] = [
            "keyring": .string(keyring.rawValue), "lock_closed": .bool(isLockClosed),
            "accounts": .int64(accounts),
            "scheduled": .int64(scheduled),
            "searching": .bool(isSearching), "recomputes": .int64(recomputes),
            "popups_per_day": .double(load.total), "heads_ups_per_day": .double(load.headsUps),
            "horizon_days": .int64(horizonDays), "kernel": .string(kernel),
            "warnings": .array(of: "s", warnings.map(Variant.string)),
            "faults": .array(of: "s", faults.map(Variant.string)),
        ]
        fields["config_error"] = configError.map(Variant.string)
        fields["paused_until"] = pausedUntil.map(Variant.int64)
        return .dictionary(fields)
    }

    /// One line, as `systemctl status` shows it.
    package var summary: String {
        let state =
            switch keyring {
            case .open: "\(accounts.counted("account")), \(scheduled.counted("GET")) scheduled"
            case .locked where isLockClosed: "waiting: the lock is closed"
            case .locked: "waiting: the keyring is locked"
            case .absent: faults.isEmpty ? "waiting: no keyring" : "waiting for the keyring"
            }
        return state + (pausedUntil == nil ? "" : "; paused")
            + (configError == nil ? "" : "; gets.toml has a mistake")
            + (faults.isEmpty ? "" : "; \(faults.count.counted("fault"))")
    }
}
