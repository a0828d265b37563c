import Config
import Toolkit

/// The `[privacy]` table. What concerns GETs and their popups has a page of its own.
@MainActor
func showPreferences(_ context: WindowContext) {
    let privacy = context.model.config.privacy
    let hide = Switch(name: "Hide Codes") { isOn in context.editConfig { _ in [.hideCodes(isOn)] } }
    let search = Switch(name: "Desktop Search") { isOn in context.editConfig { _ in [.allowSearch(isOn)] } }
    hide.isOn = privacy.hidesCodes
    search.isOn = privacy.allowsSearch
    let rows = RowList([
        ActionRow("Hide Codes", subtitle: "Show dots until a code is copied, for a shared screen", end: hide),
        ActionRow(
            "Desktop Search", subtitle: "Find accounts in GNOME's overview and in KRunner", end: search),
    ])
    let content = Line.down(spacing: 18, section("Privacy", rows))
    let sheet = Sheet("Preferences", over: context.window, content: content.styled("column"))
    content.append(
        pill("_GETs and Popups") { [weak sheet] in
            sheet?.close()
            context.go(to: .gets)
        })
    sheet.present()
}
