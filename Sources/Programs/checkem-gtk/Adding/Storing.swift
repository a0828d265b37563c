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
            let sentences: [Message?] = [
                summary?.sentence, failure.at(account.title).sentences, "It is safe to try again.",
            ]
            alert(
                Message(
                    "{count} Account Not Added", plural: "{count} Accounts Not Added",
                    ["count": report.failures.count]), sentences)
        } else if !report.leftBehind.isEmpty {
            alert(
                "Imported",
                [
                    summary?.sentence,
                    Message(
                        "Keep the original, since this was left behind: {amounts}.",
                        ["amounts": report.leftBehind.amounts.list]),
                ])
        } else if report.isAllKept, !report.findings.exposed.isEmpty {

            alert(
                "Imported",
                [
                    summary?.sentence,
                    Message(
                        "Anyone who finds the file can read your keys, so delete what you no longer need.",
                        plural:
                            "Anyone who finds these files can read your keys, so delete what you no longer need.",
                        ["count": report.findings.exposed.count]),
                ])
        } else {
            if let summary { ui.toasts.show(summary) }
        }
        if report.clearedClipboard { ui.tellOfClearedClipboard() }
    }

    private func summary(of report: AddReport) -> Message? {
        let replaced = report.entries.compactMap {
            if case .replaced(let account) = $0.outcome { account } else { nil }
        }
        func tell(_ accounts: [AccountInfo], one: Message, many: Message) -> Message? {
            guard let first = accounts.first else { return nil }
            return (accounts.count == 1 ? one : many).with([
                "account": .message(ui.toastTitle(of: first)), "count": .number(accounts.count),
            ])
        }
        let parts = [
            tell(
                report.added.filter { !replaced.contains($0) }, one: "Added {account}",
                many: Message("Added {count} account", plural: "Added {count} accounts")),
            tell(
                replaced, one: "New key for {account}",
                many: Message("New key for {count} account", plural: "New key for {count} accounts")),
            tell(
                report.updated, one: "Updated {account}",
                many: Message("Updated {count} account", plural: "Updated {count} accounts")),
            tell(
                report.duplicates.filter { !report.updated.contains($0) }, one: "Already here: {account}",
                many: Message("Already here: {count} account", plural: "Already here: {count} accounts")),
        ].present
        return parts.last.map { (parts.dropLast().map(\.sentence) + [$0]).paragraph }
    }

    private func alert(_ heading: Message, _ sentences: [Message?]) {
        Alert(
            heading, sentences.present.paragraph, over: ui.window,
            dismiss: "_Close"
        ).present()
    }

}
