import Toolkit

/// The `[privacy]` table. What concerns GETs and their popups has a page of its own.
@MainActor
func showPreferences(_ ui: WindowContext) {
    let rows = RowList(switchRows(of: .privacy, ui).map(\.row))
    let content = Line.down(spacing: 18, section("Privacy", rows))
    let sheet = Sheet("Preferences", over: ui.window, content: content.styled("column"))
    content.append(lockSection(ui) { [weak sheet] in sheet?.close() })
    content.append(
        pill("_GETs and Popups") { [weak sheet] in
            sheet?.close()
            ui.go(to: .gets)
        })
    sheet.present()
}
