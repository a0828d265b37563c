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

    let context: WindowContext
    /// Told of the first account.
    let reveal: @MainActor (Account) -> Void

    /// `pasted` is what the clipboard would hold if they came from there.
    func store(_ findings: Findings, pasted: [UInt8]?) {
        let replacements = Replacement.all(among: findings.accounts, for: context.model.accounts)
        ReplaceAlert.ask(about: replacements, over: context.window) {
            store(findings, replacing: $0, pasted: pasted)
        }
    }

    private func store(_ findings: Findings, replacing replacements: [Replacement], pasted: [UInt8]?) {
        let accounts = findings.accounts
        let sheet =
            accounts.count < Self.manyAccounts
            ? nil
            : WaitingSheet(
                "Adding Accounts", "Saving to the keyring…", icon: "dialog-password-symbolic",
                over: context.window)
        context.model.change { vault in
            try findings.store(in: vault, replacing: replacements) { done in
                MainLoop.post { sheet?.show(done: done, of: accounts.count) }
            }
        } then: { result in
            sheet?.close()
            do {
                let additions = try result.get()
                tell(additions, of: findings)
                // What could not be added may be nowhere but on the clipboard, so it stays there.
                if let pasted, findings.isComplete, additions.failures.isEmpty {
                    context.takeOffClipboard(pasted)
                }
            } catch {
                context.report("Cannot Finish Adding", error)
            }
        }
    }

    private func tell(_ additions: [Addition], of findings: Findings) {
        (additions.added + additions.duplicates).first.map(reveal)
        let summary = summary(of: additions)
        if let (account, failure) = additions.failures.first {
            let sentences = [
                summary?.sentence, failure.at(account.title).sentences, "It is safe to try again.",
            ]
            alert("\(additions.failures.count.counted("Account")) Not Added", sentences) {}
        } else if case let left = findings.leftBehind(after: additions), !left.isEmpty {
            let advice = "Keep the original, since this was left behind: \(left.phrase)."
            alert("Imported", [summary?.sentence, advice]) { offerLimit(after: additions) }
        } else if findings.isComplete, let first = findings.exposed.first {
            let files = findings.exposed.count == 1 ? first : "these files"
            let advice = "Anyone who finds \(files) can read your keys, so delete what you no longer need."
            alert("Imported", [summary?.sentence, advice]) { offerLimit(after: additions) }
        } else {
            if let summary { context.toasts.show(summary) }
            offerLimit(after: additions)
        }
    }

    private func summary(of additions: [Addition]) -> String? {
        let parts = [
            ("Added", additions.filter { $0.replaced == nil }.added),
            ("New key for", additions.compactMap(\.replaced)),
            ("Updated", additions.updated), ("Already here:", additions.filter { !$0.isUpdate }.duplicates),
        ].filter { !$1.isEmpty }
            .map { "\($0) \($1.count == 1 ? context.toastTitle(of: $1[0]) : $1.count.counted("account"))" }
        return parts.isEmpty ? nil : parts.joined(separator: ". ")
    }

    private func alert(_ heading: String, _ sentences: [String?], then closed: @escaping MainLoop.Handler) {
        let alert = Alert(
            heading, sentences.compactMap { $0 }.joined(separator: " "), over: context.window,
            dismiss: "_Close")
        alert.onClose { MainLoop.post(closed) }
        alert.present()
    }

    private func offerLimit(after additions: [Addition]) {
        if !additions.added.isEmpty { context.offerLimit() }
    }
}
