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
            "Add \((report.added.count - ticks.off.count).counted("Account"))?"
        }
        alert.offering(report.added.isEmpty ? "_Update" : "_Add", isDefault: true) {
            var chosen = findings
            chosen.leaveOut { ticks.off.contains($0.fingerprint) }
            agreed(chosen)
        }.holdingInput().present()
    }

    private var heading: String {
        switch report.added.count {
        case 0 where report.entries.isEmpty: "No Account Found"
        case 0:
            report.updated.isEmpty ? "Already Here" : "Update \(report.updated.count.counted("Account"))?"
        case 1: report.entries.count == 1 ? "Add This Account?" : "Add 1 Account?"
        case let count: "Add \(count.grouped) Accounts?"
        }
    }

    private var body: String {
        guard !report.entries.isEmpty else { return "" }
        var sentences: [String] = []
        if case let count = report.duplicates.count, count > 0, !report.added.isEmpty {
            sentences.append(
                count == 1 ? "Another is already here." : "Another \(count.grouped) are already here.")
        }
        if !report.updated.isEmpty {
            sentences.append("Missing details are filled in, counters catch up, and nothing is overwritten.")
        }
        if restoresExtras { sentences.append("Catches and icons that are missing here are restored.") }
        if !report.isAllKept {
            sentences.append("Not everything can be added, so keep the original.")
        }
        return sentences.joined(separator: " ")
    }

    private typealias Note = (place: String, reason: String, isWarning: Bool)

    private var notes: [Note] {
        var notes: [Note] = findings.unread.map { ($0.source, $0.failure.sentences, true) }
        notes += findings.empty.map { ($0, "It holds no accounts.", true) }
        notes += findings.imported.transferGaps.map(\.text).map { ("Not complete", $0.sentence, true) }
        notes += findings.imported.warnings.map(\.text).map { ("Worth a check", $0.sentence, true) }
        return notes
            + findings.imported.skipped.map { ($0.location.text, $0.failure.message.sentence, $0.isLoss) }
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
                    ? nil : Check(name: account.title, isOn: true) { ticked(account, $0) }
                return row(for: account, isHere: isHere, box: box)
            }
        let unlisted = notes.count + accounts.count - rows.count
        if unlisted > 0 { rows.append(ActionRow("And \(unlisted.grouped) more")) }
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
        let notes = [account.issuer.isEmpty ? "" : account.fullName.printable, isHere ? "already here" : ""]
        return ActionRow(
            account.issuer.isEmpty ? account.title : account.issuer.printable,
            subtitle: notes.filter { !$0.isEmpty }.joined(separator: " · "), start: Avatar(of: account.site),
            end: box)
    }
}
