import Identity
import Platform
import Support
import Toolkit
import Wording

@MainActor
final class AccountsStep: SetupPage {
    let explanation: Message =
        "Welcome to Check 'em, the authenticator that tells you when a code is a great number."
    let content: Widget
    private let first: Widget
    private let onward = Slot()

    init(_ ui: WindowContext, adding: Adding, next: @escaping MainLoop.Handler) {
        first = ActionRow(
            "Open a File", subtitle: "Your old app’s export, or a picture of QR codes",
            icon: "document-open-symbolic", action: adding.chooseFiles)
        let ways = RowList([
            first,
            ActionRow(
                "Scan with the Camera", subtitle: "A transfer from Google Authenticator",
                icon: "camera-photo-symbolic", action: adding.scanCamera),
            ActionRow("Scan the Screen", icon: "video-display-symbolic", action: adding.scanScreen),
            ActionRow(
                "Follow Your Phone", subtitle: "Stay in step with Aegis, Ente Auth or Stratum",
                icon: "phone-symbolic",
                action: ui.showPhone),
            ActionRow("Recover from Backups", icon: "document-revert-symbolic", action: ui.recover),
        ])
        content = Line.down(spacing: 18, ways, onward)
        let update = { [weak onward, model = ui.model] in
            let count = model.accounts.count
            onward?.show(
                count == 0
                    ? nil
                    : pill(
                        Message(
                            "_Continue with {count} Account", plural: "_Continue with {count} Accounts",
                            ["count": count]), action: next
                    ).styled(
                        "suggested-action"))
        }
        ui.model.observe([.accounts]) { update() }
        update()
    }

    func begin() { first.focus() }
}
