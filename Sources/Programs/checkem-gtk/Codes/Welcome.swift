import Support
import Toolkit

/// The first run's tips, in place of an empty list.
@MainActor
func welcomePage(_ ui: WindowContext, adding: Adding) -> Widget {
    let tips = [
        (
            "list-add-symbolic", "Add your accounts",
            "Drop or paste a QR code, type a key, or open another app's backup."
        ),
        (
            "preferences-system-notifications-symbolic", "Wait for a GET",
            "When a code is a great number, like 777777 or 314159, a popup tells you."
        ),
        (
            "starred-symbolic", "Catch them all",
            "Click the popup, or copy the code while it lasts, to collect it."
        ),
    ]
    let icon = ui.application.hasIcon(Product.id) ? Product.id : "dialog-password-symbolic"
    let content = Line.down(
        spacing: 18, Image(icon: icon, size: 112).styled("icon-dropshadow"),
        Label("Welcome to \(Product.name)", .wrap, centred: true).styled("title-1"),
        RowList(tips.map { ActionRow($1, subtitle: $2, start: Image(icon: $0).styled("accent")) }),
        Line.down(
            spacing: 10,
            pill("_Add an Account", action: adding.enterKey).styled("suggested-action").aligned(),
            pill("Open a _Backup", action: adding.chooseFiles).aligned()
        ).aligned(x: .center))
    return column(content.aligned(y: .center))
}
