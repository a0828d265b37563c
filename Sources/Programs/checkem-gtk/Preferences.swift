import Config
import Context
import Desktop
import Platform
import Support
import Toolkit

/// Privacy, the lock, and the steps of the first run. What concerns GETs has a page of its own.
@MainActor
func showPreferences(_ ui: WindowContext) {
    let content = Line.down(spacing: 18)
    let sheet = Sheet("Preferences", over: ui.window, height: 640, content: column(content))
    let steps = SetupStep.allCases.filter { $0 != .recovery }.map { step in
        ActionRow(step.title.text, icon: step.icon, action: sheet.leaving { ui.showSetup(step) })
    }
    content.replaceChildren(with: [
        section("Privacy", RowList([switchRow(for: Settings.hideCodes, ui).row, searchRow(ui, in: sheet)])),
        lockSection(ui) { [weak sheet] in sheet?.close() }, section("Setting Up", RowList(steps)),
    ])
    sheet.present()
}

/// While GNOME cannot see the search, its switch is off whatever the settings say.
@MainActor
private func searchRow(_ ui: WindowContext, in sheet: Sheet) -> Widget {
    guard OverviewSearch.isUnseen else { return switchRow(for: Settings.search, ui).row }
    let install = sheet.leaving {
        ui.editConfig { $0.privacy.allowsSearch = true }
        ui.work(failing: "Desktop Search Is Still Off") {
            try OverviewSearch.install()
        } then: {
            ui.toasts.show("It works from your next login")
        }
    }
    return ActionRow(
        Settings.search.label?.text ?? "", subtitle: "GNOME needs an administrator’s password for this, once",
        end: Switch(name: "") { _ in install() })
}
