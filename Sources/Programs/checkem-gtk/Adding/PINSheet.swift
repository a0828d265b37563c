import Import
import Names
import Platform
import Support
import Toolkit

/// Asks for the PIN of each Yandex or mOTP account whose source lacks it.
@MainActor
enum PINSheet {
    /// Cancelling leaves that account and the later ones skipped.
    static func complete(
        _ findings: Findings, over window: Window, then finish: @escaping @MainActor (Findings) -> Void
    ) {
        guard let account = findings.lackingPINs.first else { return finish(findings) }
        let field = EntryRow("PIN", isSecret: true)
        let message = Label(
            Message(
                "{account} needs its PIN. A wrong one gives wrong codes, and no error.",
                ["account": account.label]), .wrap
        ).limited(toCharacters: 30)
        let sheet = Sheet(
            "Enter the PIN", over: window,
            content: Line.down(spacing: 12, message, RowList([field])).styled("form"))
        var given: Findings?
        let button = sheet.confirm(with: "C_ontinue") { [weak sheet] in
            do throws(Failure) {
                var completed = findings
                try completed.give(pin: field.text, to: account)
                given = completed
                sheet?.close()
            } catch {
                message.text = error.sentences
            }
        }
        field.onEnter { [weak button] in button?.press() }
        sheet.onClose {
            MainLoop.post {
                if let given { complete(given, over: window, then: finish) } else { finish(findings) }
            }
        }
        sheet.present(keeping: button)
        field.focus()
    }
}
