import CAdwaita
import Platform

extension Alert {
    /// One more answer, between dismissing and agreeing.
    package func alternative(_ label: String, action: @escaping MainLoop.Handler) -> Self {
        adw_message_dialog_add_response(cast(), "alternative", label)
        connect("response::alternative") { _ in action() }
        return self
    }
}
