import Formats
import Icons
import Import
import Names
import Platform
import Support
import Toolkit
import Wording

/// What some sources hold, for the user to agree to.
@MainActor
struct ReviewAlert {
    private final class Ticks {
        var off: Set<UInt64> = []
        var changed: MainLoop.Handler = {}
    }

    private static let mostRows = 200

    /// What storing them would do.
    let report: AddReport
    /// Whether storing would also bring back catches or pictures.
    let restoresExtras: Bool

    private var findings: Findings { report.findings }

    /// `agreed` gets the findings without the accounts that were unticked.
    func present(over window: Window, agreed: @escaping @MainActor (Findings) -> Void) {
        let ticks = Ticks()
        let rows = rows { account, isTicked in
            if isTicked {
                ticks.off.remove(account.fingerprint)
            } else {
                ticks.off.insert(account.fingerprint)
            }
            ticks.changed()
        }
        let box = RowList(rows).styled("findings")
        let list = notes.count + report.entries.count > 2 ? Scroller(box, fitting: 280) : box
        let isWorthStoring = !report.added.isEmpty || !report.updated.isEmpty || restoresExtras
        let alert = Alert(
            heading, body, over: window, extra: list, dismiss: isWorthStoring ? "_Cancel" : "_Close")
        guard isWorthStoring else { return alert.present() }
        ticks.changed = alert.headingUpdate { [unowned ticks] in
            Self.question(adding: report.added.count - ticks.off.count)
        }
        alert.offering(report.added.isEmpty ? "_Update" : "_Add", isDefault: true) {
            var chosen = findings
            chosen.leaveOut { ticks.off.contains($0.fingerprint) }
            agreed(chosen)
        }.holdingInput().present()
    }

    private var heading: Message {
        switch report.added.count {
        case 0 where report.entries.isEmpty: "No Account Found"
        case 0:
            report.updated.isEmpty
                ? "Already Here"
                : Message(
                    "Update {count} Account?", plural: "Update {count} Accounts?",
                    ["count": report.updated.count])
        case 1 where report.entries.count == 1: "Add This Account?"
        case let count: Self.question(adding: count)
        }
    }

    private static func question(adding count: Int) -> Message {
        Message("Add {count} Account?", plural: "Add {count} Accounts?", ["count": count])
    }

    private var body: Message {
        guard !report.entries.isEmpty else { return "" }
        var sentences: [Message] = []
        if case let count = report.duplicates.count, count > 0, !report.added.isEmpty {
            sentences.append(
                count == 1
                    ? "Another is already here."
                    : Message(
                        "Another {count} is already here.", plural: "Another {count} are already here.",
                        ["count": count]))
        }
        if !report.updated.isEmpty {
            sentences.append("Missing details are filled in, counters catch up, and nothing is overwritten.")
        }
        if restoresExtras { sentences.append("Catches and icons that are missing here are restored.") }
        if !report.isAllKept {
            sentences.append("Not everything can be added, so keep the original.")
        }
        return sentences.paragraph
    }

    private typealias Note = (place: Message, reason: Message, isWarning: Bool)

    private var notes: [Note] {
        var notes: [Note] = findings.unread.map { (.verbatim($0.source), $0.failure.sentences, true) }
        notes += findings.empty.map { (.verbatim($0), "It holds no accounts.", true) }
        notes += findings.imported.transferGaps.map { ("Not complete", $0.sentence, true) }
        notes += findings.imported.warnings.map { ("Worth a check", $0.sentence, true) }
        return notes
            + findings.imported.skipped.map { ($0.location, $0.failure.statement.sentence, $0.isLoss) }
    }

    /// What is new comes before what is here already.
    private func rows(ticked: @escaping @MainActor (AccountInfo, Bool) -> Void) -> [ActionRow] {
        let notes = notes
        let accounts =
            report.added.map { (account: $0, isHere: false) } + report.duplicates.map { ($0, true) }
        var rows =
            notes.prefix(Self.mostRows).map(row)
            + accounts.prefix(Self.mostRows).map { account, isHere in
                let box =
                    isHere || report.added.count == 1
                    ? nil : Check(name: account.label, isOn: true) { ticked(account, $0) }
                return row(for: account, isHere: isHere, box: box)
            }
        let unlisted = notes.count + accounts.count - rows.count
        if unlisted > 0 {
            rows.append(
                ActionRow(Message("And {count} more", plural: "And {count} more", ["count": unlisted])))
        }
        return rows
    }

    private func row(for note: Note) -> ActionRow {
        let icon =
            note.isWarning
            ? Image(icon: "dialog-warning-symbolic").styled("warning")
            : Image(icon: "dialog-information-symbolic").styled("dim-label")
        return ActionRow(note.place, subtitle: note.reason, start: icon)
    }

    private func row(for account: AccountInfo, isHere: Bool, box: Check?) -> ActionRow {
        let notes: [Message?] = [
            account.caption.isEmpty ? nil : .verbatim(account.caption), isHere ? "already here" : nil,
        ]
        return ActionRow(
            account.headingLabel, subtitle: notes.present.facts, start: Avatar(of: account.site),
            end: box)
    }
}
