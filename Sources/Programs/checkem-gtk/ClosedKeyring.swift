import Access
import Context
import OpenVault
import Support
import Toolkit
import Wording

extension WindowContext {
    /// What a page shows in place of its content while the keyring is not open.
    func closedKeyring() -> Widget? {
        func page(icon: String, _ title: Message, _ text: Message, button: Message) -> StatusPage {
            let open = pill(button) { [self] in
                change(failing: "Cannot Open the Keyring") {
                    try $0.prepareKeyring()
                    _ = try $0.open(quietly: true)
                }
            }
            return StatusPage(icon: icon, title: title, description: text, open.styled("suggested-action"))
        }
        let status = model.backupStatus
        return switch model.keyring {
        case .open: nil
        case .unread: Spinner().named("Reading the keyring").expanding(y: true)
        case .unavailable(.locked):
            page(
                icon: "system-lock-screen-symbolic", "Keyring Locked",
                "Your accounts and your collection are in the keyring. Unlock it to see them.",
                button: "_Unlock")
        case .unavailable(.closed): Spinner().expanding(y: true)
        case .unavailable(.absent):
            page(
                icon: "dialog-password-symbolic", "No Keyring Is Open",
                KeyringUnavailable.absent.failure.followed(by: status.pointerToBackup).sentences,
                button: "_Open Keyring")
        case .failed(let failure):
            page(
                icon: "dialog-warning-symbolic", "Cannot Read the Keyring",
                failure.followed(by: status.pointerToBackup).sentences,
                button: "_Try Again")
        }
    }
}
