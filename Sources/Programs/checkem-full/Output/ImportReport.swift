import Context
import Formats
import Import
import Names
import Support
import Terminal
import Wording

// What became of every entry of an import, in a terminal.
extension AddReport {
    /// Beyond this many, the accounts that were already there are only counted.
    private static let mostListedDuplicates = 10

    func reportFailures() {
        var reported: [Failure] = []
        // A keyring that has gone fails every account after it in the same way.
        for (_, failure) in failures where !reported.contains(failure) {
            Console.report(failure)
            reported.append(failure)
        }
        if !reported.isEmpty { Console.hint("run the same import again; it adds only what is missing") }
        if !leftBehind.isEmpty {
            Console.warn(
                "left behind, as unreadable or in favour of an account's own: \(leftBehind.amounts.list)")
        }
    }

    /// Says and asks what follows from an addition.
    func advise(in context: Context) {
        let advice =
            isAllKept
            ? "delete it once you have checked the codes" : "keep it safe, since it has what was left behind"
        for name in findings.exposed { Console.hint("\(name) holds your keys unencrypted; \(advice)") }
        if clearedClipboard {
            Console.note("The key is off the clipboard, but a clipboard history may still have it")
        }
        // The first run asks about the rest itself.
        guard !SetupProgress(context.locations).isAboutToAsk(.password, now: context.now) else { return }
        limitOffer?.hint()
        if suggestsBackups && Console.isInteractive {
            Console.hint("your accounts have no backup; \(Remedy.setUpBackups.hint)")
        }
    }

    func print(isDryRun: Bool) throws(Failure) {
        let skipped = findings.imported.skipped.count + failures.count
        guard isComplete || !entries.isEmpty || skipped > 0 else { return }
        let listsDuplicates = duplicates.count <= Self.mostListedDuplicates
        try Columns.print(entries.filter { listsDuplicates || !$0.isDuplicate }.map(Self.line))
        if let details = Self.phrase(detailsOf: added) { try Console.print("With \(details)") }
        if !updated.isEmpty {
            try Console.print(
                "\(isDryRun ? "Would fill" : "Filled") in details or counters for \(updated.count.counted("account"))"
            )
        }
        try Console.print(
            "\(isDryRun ? "Would add" : "Added") \(added.count.counted("account")); "
                + "\(duplicates.count.grouped) already there, \(skipped.grouped) skipped")
    }

    /// "8 notes, 3 groups", so that nobody has to wonder whether they came.
    private static func phrase(detailsOf accounts: [AccountInfo]) -> String? {
        let counts = [
            ("note", accounts.count { $0.hasNote }), ("group", accounts.groups.count),
            ("favourite", accounts.count(where: \.isFavourite)),
            ("icon", accounts.count { $0.icon != nil }),
        ]
        let parts = counts.filter { $1 > 0 }.map { $1.counted($0) }
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }

    private static func line(for addition: Entry) -> [Styled] {
        let title = addition.offered.title
        return switch addition.outcome {
        case .added(let stored): [Styled("new", .green), Styled(stored.title)]
        case .replaced(let stored): [Styled("new key", .green), Styled(stored.title)]
        case .duplicate(let existing, _):
            [
                Styled("already there", .dim),
                Styled(existing.title == title ? title : "\(title), as \(existing.title)", .dim),
            ]
        case .failed: [Styled("not stored", .red), Styled(title)]
        }
    }
}

extension AddReport.Entry {
    fileprivate var isDuplicate: Bool { if case .duplicate = outcome { true } else { false } }
}

/// An import's result in JSON. It has no codes, since such output tends to end up in logs.
struct ImportJSON: Encodable {
    let report: AddReport
    private enum CodingKeys: String, CodingKey {
        case added, duplicates, skipped, updated, warnings
        case leftBehind = "left_behind"
    }

    private struct Skip: Encodable {
        let place: String
        let reason: String
    }

    func encode(to encoder: any Encoder) throws {
        let findings = report.findings
        var duplicates: [AccountJSON] = []
        for addition in report.entries {
            if case .duplicate(let existing, _) = addition.outcome {
                duplicates.append(AccountJSON(addition.offered, id: existing.id))
            }
        }
        var skipped = findings.unread.map { Skip(place: $0.source, reason: $0.failure.message) }
        skipped += findings.imported.skipped.map { Skip(place: $0.location.text, reason: $0.failure.message) }
        skipped += findings.imported.transferGaps.map(\.text).map { Skip(place: "transfer", reason: $0) }
        skipped += report.failures.map { Skip(place: $0.account.title, reason: $0.failure.message) }

        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(report.added.map { AccountJSON($0) }, forKey: .added)
        try fields.encode(duplicates, forKey: .duplicates)
        try fields.encode(skipped, forKey: .skipped)
        try fields.encode(report.updated.map { AccountJSON($0) }, forKey: .updated)
        try fields.encode(findings.imported.warnings.map(\.text), forKey: .warnings)
        let counts = report.leftBehind.counts.map { ($0.rawValue, $1) }
        try fields.encode(Dictionary(counts, uniquingKeysWith: +), forKey: .leftBehind)
    }
}

extension Findings {
    /// Prints a warning for each thing that was not imported, and for each doubt.
    func warnOfRest() {
        for source in unread { Console.report(source.located) }
        for source in empty { Console.warn("\(source) holds no accounts") }
        for entry in imported.skipped {
            Console.warn("skipped \(entry.location.text): \(entry.failure.message)")
        }
        (imported.transferGaps.map(\.text) + imported.warnings.map(\.text)).forEach(Console.warn)
    }
}
