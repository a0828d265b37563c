import Config
import Gets
import Support
import Toolkit

/// The `[notify]` table.
@MainActor
final class PopupSettings {
    let widget: Widget
    private let context: WindowContext
    private let expander = ExpanderRow("Popups", icon: "preferences-system-notifications-symbolic")
    private lazy var sound = Switch(name: "Play a Sound") { [unowned self] on in edit { $0.sound = on } }
    private lazy var showCode = Switch(name: "Show the Code") { [unowned self] on in edit { $0.showCode = on }
    }
    private lazy var limit = Stepper(name: "Daily Limit", range: 0...Limits.horizonGets) {
        [unowned self] count in
        edit { $0.dailyLimit = count }
    }
    private let headsUp = ChoiceRow("Heads-Up", [0, 30, 60, 300, 900, 3600]) {
        $0 == 0 ? "Off" : "\($0 == 60 ? "1 minute" : spoken(seconds: Double($0))) before"
    }
    private let headsUpFrom = ChoiceRow("Heads-Up For", Tier.allCases) {
        [.ultraRare: "Ultra-rare only", .rare: "Rare and rarer"][$0] ?? "Every GET"
    }
    private let quietHours = EntryRow("Quiet Hours, such as 23:00-07:00")
    private let newMute = EntryRow("Mute Accounts That Match")
    private var muteRows: [Widget] = []
    private var shown: Notify?

    init(_ context: WindowContext) {
        self.context = context
        widget = RowList([expander])
        let rows = [
            ActionRow("Play a Sound", end: sound),
            ActionRow(
                "Show the Code", subtitle: "Turn off to keep digits off a shared screen", end: showCode),
            headsUp, headsUpFrom,
            ActionRow("Daily Limit", subtitle: "Only each day's rarest; 0 is no limit", end: limit),
            quietHours, newMute,
        ]
        rows.forEach(expander.add)
        headsUp.onChange { [unowned self] in edit { [seconds = headsUp.value] in $0.headsUp = seconds } }
        headsUpFrom.onChange { [unowned self] in edit { [tier = headsUpFrom.value] in $0.headsUpFrom = tier }
        }
        quietHours.onChange { [unowned self] in quietHours.setStyle("error", false) }
        quietHours.onApply { [unowned self] in applyQuietHours() }
        newMute.onApply { [unowned self] in
            let text = newMute.text.trimmed
            newMute.text = ""
            edit { if !text.isEmpty && !$0.mute.contains(text) { $0.mute.append(text) } }
        }
    }

    func show(_ notify: Notify) {
        sound.isOn = notify.sound
        showCode.isOn = notify.showCode
        limit.value = notify.dailyLimit
        headsUp.value = notify.headsUp
        headsUpFrom.value = notify.headsUpFrom
        headsUpFrom.isSensitive = notify.headsUp > 0
        // What the user is typing stays, unless the file itself has changed.
        if notify.quietHours != shown?.quietHours { quietHours.text = notify.quietHours?.description ?? "" }
        muteRows.forEach(expander.remove)
        muteRows = notify.mute.map(muteRow)
        muteRows.forEach(expander.add)
        let summary = [
            notify.sound ? "With sound" : "Silent", notify.headsUp > 0 ? "heads-up" : nil,
            notify.dailyLimit > 0 ? "\(notify.dailyLimit.grouped) a day" : nil,
            notify.quietHours.map { "quiet \($0)" },
            notify.mute.isEmpty ? nil : "\(notify.mute.count) muted",
        ]
        expander.setSubtitle(summary.compactMap { $0 }.joined(separator: " · "))
        shown = notify
    }

    private func muteRow(_ text: String) -> Widget {
        var only = Notify()
        only.mute = [text]
        let unmute = Button(icon: "user-trash-symbolic", name: "Unmute \(text.printable)") { [unowned self] in
            edit { $0.mute.removeAll { $0 == text } }
        }
        let reach = "Mutes \(context.model.accounts.count(where: only.mutes).counted("account"))"
        return ActionRow(
            text.printable, subtitle: context.model.isKeyringOpen ? reach : "", end: unmute.styled("flat"))
    }

    private func applyQuietHours() {
        let isOff = ["", "off"].contains(quietHours.text.trimmed.lowercased())
        let hours = QuietHours(quietHours.text)
        quietHours.setStyle("error", !isOff && hours == nil)
        guard isOff || hours != nil else {
            context.toasts.show("Give two different times, as in 23:00-07:00")
            return
        }
        edit { $0.quietHours = hours }
    }

    private func edit(_ change: @escaping @Sendable (inout Notify) -> Void) {
        context.model.editConfig { config in
            var notify = config.notify
            change(&notify)
            return ConfigEdit.changing(config.notify, to: notify)
        } failed: { [context] in
            context.report("Cannot Save the Change", $0)
        }
    }
}
