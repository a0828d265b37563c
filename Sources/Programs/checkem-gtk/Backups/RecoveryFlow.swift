import Backups
import Support
import Toolkit

/// Asks for the backups' password, recovers, and says what came back.
@MainActor
struct RecoveryFlow {
    private let ui: WindowContext

    init(_ ui: WindowContext) { self.ui = ui }

    func start(in folder: String) {
        PasswordSheet.ask("Recover", "Type the password of your backups.", button: "_Recover", ui) {
            password, context in
            try Recovery(from: folder, in: context).run(password: password)
        } then: { [ui] report in
            let sentences =
                [report.summary.sentence] + (report.failures + report.advice).prefix(5).map(\.sentences)
            Alert(
                report.failures.isEmpty ? "Recovered" : "Recovered in Part",
                sentences.joined(separator: "\n\n"), over: ui.window, dismiss: "_Close"
            ).present()
        }
    }
}
