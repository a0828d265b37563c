import Accounts
import Import
import Platform
import Support
import Toolkit
import Vault

/// Stores what the user has agreed to, and says what became of it.
@MainActor
struct Storing {
    /// Fewer are stored too quickly to be worth a sheet.
    private static let manyAccounts = 10

    let ui: WindowContext
    /// Told of the first account.
    let reveal: @MainActor (Account) -> Void

    /// `pasted` is what the clipboard would hold if they came from there.
    func store(_ findings: Findings, pasted: [UInt8]?) {
        let replacements = Replacement.all(among: findings.accounts, for: ui.model.accounts)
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
        let additions = report.additions
        (additions.added + additions.duplicates).first.map(reveal)
        let summary = summary(of: additions)
        if let (account, failure) = additions.failures.first {
            let sentences = [
                summary?.sentence, failure.at(account.title).sentences, "It is safe to try again.",
            ]
            alert("\(additions.failures.count.counted("Account")) Not Added", sentences)
        } else if !report.leftBehind.isEmpty {
            alert(
                "Imported",
                [
                    summary?.sentence,
                    "Keep the original, since this was left behind: \(report.leftBehind.phrase).",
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

    private func summary(of additions: [Addition]) -> String? {
        let parts = [
            ("Added", additions.filter { $0.replaced == nil }.added),
            ("New key for", additions.compactMap(\.replaced)),
            ("Updated", additions.updated), ("Already here:", additions.filter { !$0.isUpdate }.duplicates),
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
