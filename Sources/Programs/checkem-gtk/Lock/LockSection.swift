import Access
import Config
import Context
import Platform
import Support
import Toolkit
import Wording

/// The lock's part of the preferences. `leave` closes them, since each step has a dialog of its own.
@MainActor
func lockSection(_ ui: WindowContext, leave: @escaping @MainActor () -> Void) -> Widget {
    let isOn = ui.model.lock != .off
    let toggle = Switch(name: "Lock") { wantsOn in
        leave()
        if wantsOn { ui.turnLockOn() } else { ui.turnLockOff() }
    }
    toggle.isOn = isOn
    var rows: [Widget] = [
        ActionRow("Lock", subtitle: "A password seals your accounts whenever you leave", end: toggle)
    ]
    if isOn {
        let after = ChoiceRow(Settings.lockAfter.label ?? "", [300, 3600, 4 * 3600, 12 * 3600, 86400]) {
            $0 == 0
                ? "Only when you leave"
                : Message("{duration} at the latest", ["duration": Message.duration(seconds: Double($0))])
        }
        after.value = ui.model.config.lock.after
        after.onChoice { seconds in
            // More time needs the password, which has a dialog of its own.
            if seconds > ui.model.config.lock.after { leave() }
            ui.change(failing: "Cannot Save the Change") { try $0.setLockTime(seconds) }
        }
        let change = Button("C_hange…") {
            leave()
            ui.changeLockPassword()
        }
        rows += [after, ActionRow("Password", end: change.aligned(y: .center))]
    }
    rows.append(
        buttonRow("Recovery Key", "For when you forget a password", button: "_Make…") {
            leave()
            ui.makeRecoveryKey()
        })
    return section("Lock", RowList(rows))
}
