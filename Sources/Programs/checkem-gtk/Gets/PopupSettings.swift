import Config
import Gets
import Names
import Support
import Toolkit
import Wording

/// The `[notify]` table.
@MainActor
final class PopupSettings {
    let widget: Widget
    private let ui: WindowContext
    private let expander = ExpanderRow("Popups", icon: "preferences-system-notifications-symbolic")
    private lazy var switches = Table.notify.settings.compactMap { $0 as? Setting<Bool> }.map {
        switchRow(for: $0, ui)
    }
    private lazy var best = Stepper(name: Settings.dailyBest.label ?? "", range: 0...Limits.horizonGets) {
        [unowned self] count in
        ui.changeNotify { $0.dailyBest = count }
    }
    private let headsUp = ChoiceRow(Settings.headsUp.label ?? "", [0, 30, 60, 300, 900, 3600]) {
        $0 == 0 ? "Off" : Message("{duration} before", ["duration": Message.duration(seconds: Double($0))])
    }
    private let headsUpFrom = ChoiceRow(Settings.headsUpFrom.label ?? "", Tier.allCases) {
        [.ultraRare: "Ultra-rare only", .rare: "Rare and rarer"][$0] ?? "Every GET"
    }
    private lazy var quietHours = buttonRow(
        Settings.quietHours.label ?? "", Settings.quietHours.subtitle, button: "_Add…"
    ) { [ui] in ui.addQuietHours() }
    private var quietRows: [Widget] = []
    private let newMute = EntryRow(Settings.mute.label ?? "")
    private var mutes = Mutes(entries: [], groups: [])
    private var muteRows: [Widget] = []
    /// One for each of `mutes.groups`.
    private var groupSwitches: [Switch] = []
    private var shown: Notify?

    init(_ ui: WindowContext) {
        self.ui = ui
        widget = RowList([expander])
        let rows: [Widget] =
            switches.map(\.row) + [
                headsUp, headsUpFrom,
                ActionRow(
                    Settings.dailyBest.label ?? "", subtitle: Settings.dailyBest.subtitle,
                    end: best),
                newMute, quietHours,
            ]
        rows.forEach(expander.add)
        headsUp.onChange { [unowned self] in
            ui.changeNotify { [seconds = headsUp.value] in $0.headsUp = seconds }
        }
        headsUpFrom.onChange { [unowned self] in
            ui.changeNotify { [tier = headsUpFrom.value] in $0.headsUpFrom = tier }
        }
        newMute.onApply { [unowned self] in
            let text = newMute.text.trimmed
            newMute.text = ""
            ui.changeNotify { if !text.isEmpty && !$0.mute.contains(text) { $0.mute.append(text) } }
        }
    }

    func show(_ config: Config) {
        let notify = config.notify
        for row in switches { row.show(config) }
        best.value = notify.dailyBest ?? 0
        headsUp.value = notify.headsUp
        headsUpFrom.value = notify.headsUpFrom
        headsUpFrom.isSensitive = notify.headsUp > 0
        if notify.quietHours != shown?.quietHours { showQuietHours(notify.quietHours) }
        showMutes(of: notify)
        let summary: [Message?] = [
            notify.sound ? "With sound" : "Silent", notify.headsUp > 0 ? "heads-up" : nil,
            notify.dailyBest.flatMap {
                $0 > 0 ? Message("best {count} a day", plural: "best {count} a day", ["count": $0]) : nil
            },
            notify.quietHours.isEmpty ? nil : "quiet hours",
            notify.hasMutes
                ? Message(
                    "{count} muted", plural: "{count} muted",
                    ["count": notify.mute.count + notify.muteGroups.count]) : nil,
        ]
        expander.setSubtitle(
            notify.popups ? summary.present.facts : "Off")
        shown = notify
    }

    private func showMutes(of notify: Notify) {
        let model = ui.model
        let entries = notify.mute.map { text in
            let muted = model.accounts.filter { Notify.entry(text, mutes: $0) }
            return Mutes.Entry(
                text: text,
                title: model.listedAccounts.first { $0.id == text }?.label ?? .verbatim(text.printable),
                reach: model.isKeyringOpen
                    ? Message(
                        "Mutes {count} account", plural: "Mutes {count} accounts", ["count": muted.count])
                    : "")
        }
        // A muted group needs its switch even if it has no members, or the keyring is locked.
        let groups = model.listedAccounts.groups.joining(groups: notify.muteGroups)
        // New rows would take the focus from the switch that has just been flipped.
        if case let new = Mutes(entries: entries, groups: groups), new != mutes {
            mutes = new
            groupSwitches = new.groups.map(makeSwitch)
            muteRows.forEach(expander.remove)
            muteRows =
                new.entries.map(makeRow)
                + zip(new.groups, groupSwitches).map {
                    ActionRow(Message("Mute the Group {group}", ["group": $0.quoted]), end: $1)
                }
            muteRows.forEach(expander.add)
        }
        for (group, toggle) in zip(mutes.groups, groupSwitches) {
            toggle.isOn = notify.muteGroups.contains { $0.names(group: group) }
        }
    }

    private func makeSwitch(for group: String) -> Switch {
        Switch(name: .verbatim(group.printable)) { [ui] isOn in
            ui.changeNotify { notify in
                notify.muteGroups.removeAll { $0.names(group: group) }
                if isOn { notify.muteGroups.append(group) }
            }
        }
    }

    private func makeRow(for entry: Mutes.Entry) -> Widget {
        let unmute = Button(
            icon: "user-trash-symbolic", name: Message("Unmute {account}", ["account": entry.title])
        ) { [ui] in
            ui.changeNotify { $0.mute.removeAll { $0 == entry.text } }
        }
        return ActionRow(entry.title, subtitle: entry.reach, end: unmute.styled("flat"))
    }

    private func showQuietHours(_ ranges: [QuietHours]) {
        quietRows.forEach(expander.remove)
        quietRows = ranges.map { range in
            let remove = Button(
                icon: "user-trash-symbolic", name: Message("Remove {hours}", ["hours": range.spoken])
            ) { [ui] in
                ui.changeNotify { $0.quietHours.removeAll { $0 == range } }
            }
            return ActionRow("Quiet", subtitle: range.spoken, end: remove.styled("flat"))
        }
        quietRows.forEach(expander.add)
    }
}

/// What the rows about muting are built from.
private struct Mutes: Equatable {
    /// One text of `mute`.
    struct Entry: Equatable {
        let text: String
        let title: Message
        /// How many accounts it silences, in words.
        let reach: Message
    }

    let entries: [Entry]
    let groups: [String]
}

extension String {
    /// For an entry of `mute-groups`, by the rule of `AccountInfo.isIn`.
    fileprivate func names(group: String) -> Bool { trimmed.caseless == group.caseless }
}
