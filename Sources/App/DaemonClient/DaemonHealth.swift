import Support

extension DaemonStatus {
    /// What keeps a running daemon from announcing GETs. `accountsSeen` is what another program has just
    /// read in the keyring, if that was open.
    package func fault(accountsSeen: Int?) -> Failure? {
        let restart = "restart it with \"systemctl --user restart checkemd\""
        if let accountsSeen, keyring != .open || accounts != accountsSeen {
            let view =
                keyring == .open ? "has \(accounts.counted("account"))" : "finds the keyring \(keyring)"
            let cause = faults.first.map { " (\($0))" } ?? ""
            return Failure(
                "checkemd \(view)\(cause), but the keyring is open with \(accountsSeen.counted("account"))",
                hint: "allow it access if the keyring asks, or " + restart)
        }
        if !faults.isEmpty {
            return Failure(
                "checkemd is running, but " + faults.joined(separator: "; "),
                hint: "it keeps trying; if this lasts, " + restart)
        }
        if keyring != .open && !isLockClosed {
            return Failure("checkemd is \(summary)", hint: "unlock or start the keyring")
        }
        return nil
    }
}
