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
        ActionRow(step.title, icon: step.icon, action: sheet.leaving { ui.showSetup(step) })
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
        inBackground {
            try OverviewSearch.install()
        } then: { result in
            guard case .failure(let error) = result else {
                return ui.toasts.queue("It works from your next login")
            }
            offerCommand(after: error, ui)
        }
    }
    return ActionRow(
        Settings.search.label ?? "", subtitle: "GNOME needs an administrator’s password for this, once",
        end: Switch(name: "") { _ in install() })
}

/// Without pkexec, or without an administrator's password, there is still a command to run or to pass on.
@MainActor
private func offerCommand(after error: any Error, _ ui: WindowContext) {
    let heading: Message = "Desktop Search Is Still Off"
    guard let command = try? OverviewSearch.installCommand() else { return ui.report(heading, error) }
    commandAlert(
        heading,
        "An administrator can turn it on with this command, and it then works from your next login. The picker needs no such step.",
        command, ui
    ).offering("Set a _Key for the Picker…") { ui.showSetup(.hotkey) }.present()
}
