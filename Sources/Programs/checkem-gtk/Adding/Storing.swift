import Formats
import Import
import Names
import Platform
import Support
import Toolkit
import Wording

/// Stores what the user has agreed to, and says what became of it.
@MainActor
struct Storing {
    /// From this many accounts on, storing takes long enough to show a progress sheet.
    private static let manyAccounts = 10

    let ui: WindowContext
    /// Called with the first account that was stored.
    let reveal: @MainActor (AccountInfo) -> Void

    /// `pasted` is what the clipboard would hold if they came from there.
    func store(_ findings: Findings, pasted: [UInt8]?) {
        // Whatever keeps the preview from being made is reported by the attempt to store.
        let replacements = (try? AddReport(previewing: findings, in: ui.model.vault))?.replacements ?? []
        ReplaceAlert.ask(about: replacements, over: ui.window) {
            store(findings, replacing: $0, pasted: pasted)
        }
    }

    private func store(_ findings: Findings, replacing replacements: [Replacement], pasted: [UInt8]?) {
        let sheet =
            findings.accounts.count < Self.manyAccounts
            ? nil
            : WaitingSheet(
                "Adding Accounts", "Saving to the keyring…", icon: "dialog-password-symbolic",
                over: ui.window)
        ui.perform {
            try $0.add(findings, replacing: replacements, pasted: pasted) { fraction in
                MainLoop.post { sheet?.show(fraction) }
            }
        } then: { result in
            sheet?.close()
            do { tell(try result.get()) } catch { ui.report("Cannot Finish Adding", error) }
        }
    }

    private func tell(_ report: AddReport) {
        (report.added + report.duplicates).first.map(reveal)
        let summary = summary(of: report)
        if let (account, failure) = report.failures.first {
            let sentences = [
                summary?.sentence, failure.at(account.title).sentences, "It is safe to try again.",
            ]
            alert("\(report.failures.count.counted("Account")) Not Added", sentences)
        } else if !report.leftBehind.isEmpty {
            alert(
                "Imported",
                [
                    summary?.sentence,
                    "Keep the original, since this was left behind: \(report.leftBehind.amounts.list).",
                ])
        } else if report.isAllKept, !report.findings.exposed.isEmpty {
            let files = report.findings.exposed.count == 1 ? "the file" : "these files"
            alert(
                "Imported",
                [
                    summary?.sentence,
                    "Anyone who finds \(files) can read your keys, so delete what you no longer need.",
                ])
        } else {
            if let summary { ui.toasts.show(summary) }
        }
        if report.clearedClipboard { ui.tellOfClearedClipboard() }
    }

    private func summary(of report: AddReport) -> String? {
        let replaced = report.entries.compactMap {
            if case .replaced(let account) = $0.outcome { account } else { nil }
        }
        let parts = [
            ("Added", report.added.filter { !replaced.contains($0) }), ("New key for", replaced),
            ("Updated", report.updated),
            ("Already here:", report.duplicates.filter { !report.updated.contains($0) }),
        ].filter { !$1.isEmpty }
            .map { "\($0) \($1.count == 1 ? ui.toastTitle(of: $1[0]) : $1.count.counted("account"))" }
        return parts.isEmpty ? nil : parts.joined(separator: ". ")
    }

    private func alert(_ heading: String, _ sentences: [String?]) {
        Alert(
            heading, sentences.compactMap { $0 }.joined(separator: " "), over: ui.window,
            dismiss: "_Close"
        ).present()
    }

}
