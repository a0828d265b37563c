import Backups
import Platform
import Support
import Toolkit

@MainActor
final class RecoveryStep: SetupPage {
    let explanation: Message = RecoverySheet.purpose
    let content: Widget
    private let button: Button

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        button = pill("_Make a Recovery Key") { ui.makeRecoveryKey(then: next) }.styled("suggested-action")
        content = Line.down(button)
    }

    func begin() { button.focus() }
}
