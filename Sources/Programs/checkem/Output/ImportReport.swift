import Backups
import OTP
import Support
import Terminal
import Vault

/// What became of every entry of an import. Trouble goes to standard error as it is recorded.
struct ImportReport: Encodable {
    private enum CodingKeys: CodingKey { case added, duplicates, skipped }

    /// Without codes: the output of an import tends to end up in logs.
    private var added: [AccountJSON] = []
    private var duplicates: [AccountJSON] = []
    private var skipped: [Skip] = []
    private var lines: [[Styled]] = []
    private var leftBehind = 0
    /// Whether every account of every file is now in the keyring.
    private(set) var isComplete = true

    var hasAdded: Bool { !added.isEmpty }

    /// A whole file gave nothing. The failure names it.
    mutating func fail(at place: String, _ failure: Failure) {
        Console.report(failure)
        skipped.append(Skip(place: place, reason: String(failure.message.trimmingPrefix(place + ": "))))
        isComplete = false
    }

    /// Records all that is not an account.
    mutating func account(forRestOf backup: Backup) {
        backup.warnOfRest()
        skipped += backup.skipped.map { Skip(place: $0.place, reason: $0.reason) }
        skipped += backup.missingParts.map { Skip(place: "transfer", reason: $0) }
        leftBehind += backup.skipped.count
        isComplete = isComplete && backup.isComplete
    }

    mutating func record(_ results: [Vault.Addition], of accounts: [Account]) {
        var failures: [Failure] = []
        for (account, result) in zip(accounts, results) {
            switch result {
            case .added(let stored):
                added.append(AccountJSON(stored))
                lines.append([Styled("new", .green), Styled(stored.title)])
            case .duplicate(let twin):
                duplicates.append(AccountJSON(account, id: twin.id))
                let otherName = twin.title == account.title ? "" : ", as \(twin.title)"
                lines.append([Styled("already there", .dim), Styled(account.title + otherName, .dim)])
            case .failed(let failure):
                skipped.append(Skip(place: account.title, reason: failure.message))
                lines.append([Styled("not stored", .red), Styled(account.title)])
                leftBehind += 1
                // A keyring that has gone fails every account after it in the same way.
                if !failures.contains(failure) { failures.append(failure) }
            }
        }
        guard !failures.isEmpty else { return }
        failures.forEach(Console.report)
        Console.hint("run the same import again; it adds only what is missing")
        isComplete = false
    }

    func print(isDryRun: Bool) throws(Failure) {
        guard isComplete || !lines.isEmpty || leftBehind > 0 else { return }
        try Columns.print(lines)
        try Console.print(
            "\(isDryRun ? "Would add" : "Added") \(added.count.counted("account")); "
                + "\(duplicates.count.grouped) already there, \(leftBehind.grouped) skipped")
    }

    private struct Skip: Encodable {
        let place: String, reason: String
    }
}

extension Backup {
    /// A warning for each entry that is no account, and for each transfer that lacks parts.
    func warnOfRest() {
        for entry in skipped { Console.warn("skipped \(entry.place): \(entry.reason)") }
        missingParts.forEach(Console.warn)
    }
}
