import ImportExport
import Support
import Terminal
import Vault

/// What became of every entry of an import.
struct ImportReport {
    let findings: Findings
    let additions: [Addition]

    /// Whether every account of every file is now in the keyring.
    var isComplete: Bool { findings.isComplete && additions.failures.isEmpty }

    func reportFailures() {
        var reported: [Failure] = []
        // A keyring that has gone fails every account after it in the same way.
        for (_, failure) in additions.failures where !reported.contains(failure) {
            Console.report(failure)
            reported.append(failure)
        }
        if !reported.isEmpty { Console.hint("run the same import again; it adds only what is missing") }
    }

    func print(isDryRun: Bool) throws(Failure) {
        let leftBehind = findings.backup.skipped.count + additions.failures.count
        guard isComplete || !additions.isEmpty || leftBehind > 0 else { return }
        try Columns.print(additions.map(Self.line))
        try Console.print(
            "\(isDryRun ? "Would add" : "Added") \(additions.added.count.counted("account")); "
                + "\(additions.twins.count.grouped) already there, \(leftBehind.grouped) skipped")
    }

    private static func line(for addition: Addition) -> [Styled] {
        let title = addition.offered.title
        return switch addition.outcome {
        case .added(let stored): [Styled("new", .green), Styled(stored.title)]
        case .duplicate(let twin):
            [
                Styled("already there", .dim),
                Styled(twin.title == title ? title : "\(title), as \(twin.title)", .dim),
            ]
        case .failed: [Styled("not stored", .red), Styled(title)]
        }
    }
}

/// Without codes: the output of an import tends to end up in logs.
extension ImportReport: Encodable {
    private enum CodingKeys: CodingKey { case added, duplicates, skipped }

    private struct Skip: Encodable {
        let place: String
        let reason: String
    }

    func encode(to encoder: any Encoder) throws {
        var duplicates: [AccountJSON] = []
        for addition in additions {
            if case .duplicate(let twin) = addition.outcome {
                duplicates.append(AccountJSON(addition.offered, id: twin.id))
            }
        }
        var skipped = findings.unread.map { Skip(place: $0.source, reason: $0.failure.message) }
        skipped += findings.backup.skipped.map { Skip(place: $0.place, reason: $0.reason) }
        skipped += findings.backup.missingParts.map { Skip(place: "transfer", reason: $0) }
        skipped += additions.failures.map { Skip(place: $0.account.title, reason: $0.failure.message) }

        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(additions.added.map { AccountJSON($0) }, forKey: .added)
        try fields.encode(duplicates, forKey: .duplicates)
        try fields.encode(skipped, forKey: .skipped)
    }
}

extension Findings {
    /// A line for all that is not an account, and for each doubt.
    func warnOfRest() {
        for source in unread { Console.report(source.located) }
        for source in empty { Console.warn("\(source) holds no accounts") }
        for entry in backup.skipped { Console.warn("skipped \(entry.place): \(entry.reason)") }
        (backup.missingParts + backup.warnings).forEach(Console.warn)
    }
}
