import Config
import Platform
import Support

/// What the daemon tells of itself.
package struct DaemonStatus: Equatable, Sendable {
    package enum KeyringStatus: String, Sendable { case open, locked, absent }

    package enum Health: Equatable, Sendable {
        case good, hasFaults, waiting
        case disagrees(accountsSeen: Int)
    }

    package var keyring: KeyringStatus = .absent
    /// Whether our lock is closed. The keyring is then reported as locked.
    package var isLockClosed: Bool = false
    package var accounts: Int = 0
    package var scheduled: Int = 0
    package var isSearching: Bool = false
    package var recomputes: Int = 0
    package var load: PopupLoad = PopupLoad()
    package var horizonDays: Int = 0
    package var kernel: String = ""
    package var configError: Failure?
    package var pausedUntil: Int?
    package var warnings: [Failure] = []
    /// The warnings that keep the daemon from doing its job.
    package var faults: [Failure] = []

    /// The failures as our own programs read them.
    private struct Failures: Codable {
        let configError: Failure?
        let warnings: [Failure]
        let faults: [Failure]
    }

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
        pausedUntil = fields["paused_until"]?.int
        let failures = fields["failures"]?.string.flatMap { try? JSON.decode(Failures.self, from: $0) }
        configError = failures?.configError
        warnings = failures?.warnings ?? []
        faults = failures?.faults ?? []
    }

    /// Other programs read the failures in English, which `wording` gives.
    package func variant(wording: (Failure) -> String) throws -> Variant {
        let failures = Failures(configError: configError, warnings: warnings, faults: faults)
        var fields: [String: Variant] = [
            "keyring": .string(keyring.rawValue), "lock_closed": .bool(isLockClosed),
            "accounts": .int64(accounts),
            "scheduled": .int64(scheduled),
            "searching": .bool(isSearching), "recomputes": .int64(recomputes),
            "popups_per_day": .double(load.total), "heads_ups_per_day": .double(load.headsUps),
            "horizon_days": .int64(horizonDays), "kernel": .string(kernel),
            "warnings": .array(of: "s", warnings.map { .string(wording($0)) }),
            "faults": .array(of: "s", faults.map { .string(wording($0)) }),
            "failures": .string(try JSON.encode(failures, style: .line)),
        ]
        fields["config_error"] = configError.map { .string(wording($0)) }
        fields["paused_until"] = pausedUntil.map(Variant.int64)
        return .dictionary(fields)
    }

    /// One line, as `systemctl status` shows it.
    package var summary: String {
        let parts: [Message?] = [
            state, pausedUntil == nil ? nil : "paused", configError == nil ? nil : "gets.toml has a mistake",
            faults.isEmpty
                ? nil : Message("{count} fault", plural: "{count} faults", ["count": faults.count]),
        ]
        return parts.compactMap { $0?.text }.joined(separator: "; ")
    }

    /// Whether the daemon is announcing GETs. `accountsSeen` is what another program has just read in the keyring, if
    /// that was open.
    package func health(accountsSeen: Int?) -> Health {
        if let accountsSeen, keyring != .open || accounts != accountsSeen {
            return .disagrees(accountsSeen: accountsSeen)
        }
        if !faults.isEmpty { return .hasFaults }
        return keyring == .open || isLockClosed ? .good : .waiting
    }

    private var state: Message {
        switch keyring {
        case .open:
            [
                Message("{count} account", plural: "{count} accounts", ["count": accounts]),
                Message("{count} GET scheduled", plural: "{count} GETs scheduled", ["count": scheduled]),
            ].list
        case .locked: isLockClosed ? "waiting: the lock is closed" : "waiting: the keyring is locked"
        case .absent: faults.isEmpty ? "waiting: no keyring" : "waiting for the keyring"
        }
    }
}
