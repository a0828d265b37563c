import Config
import Context
import Gets
import Platform
import Support
import Toolkit
import Wording

/// A switch for each kind, and the settings of popups. All of it is gets.toml.
@MainActor
final class GetsPage {
    private struct Group {
        /// The group's name in gets.toml.
        let name: String
        let title: Message
        let kinds: [Kind]
    }

    let widget = Line.down()
    private let ui: WindowContext
    private let headline = Label("", .wrap).styled("heading")
    private let detail = Label("", .wrap).styled("caption", "dim-label")
    private lazy var pause = PauseRow(ui)
    private lazy var settings = PopupSettings(ui)
    private let groups = Line.down(spacing: 24)
    private var isByType = false
    /// What `groups` was built from.
    private var built: (catalogue: Catalogue, isByType: Bool)?
    /// Each brings one row or heading up to date.
    private var updates: [MainLoop.Handler] = []
    private var model: Model { ui.model }

    init(_ ui: WindowContext) {
        self.ui = ui
        ui.follow([.config, .accounts, .sharing], in: widget) { [unowned self] in update() }
    }

    private func layOut() {
        let grouping = Segments(["By _Rarity", "By _Type"]) { [unowned self] in
            isByType = $0 == 1
            update()
        }
        widget.replaceChildren(with: [
            Clamp(Line.down(spacing: 1, headline, detail).styled("summary")),
            column(
                Line.down(spacing: 18, settings.widget, pause.widget, grouping.aligned(x: .center), groups)
                    .styled(
                        "under-summary")),
        ])
    }

    private func update() {
        let config = model.config
        let table = model.rules.table
        if built == nil { layOut() }
        if built.map({ $0 != (config.catalogue, isByType) }) ?? true {
            built = (config.catalogue, isByType)
            updates = []
            groups.replaceChildren(
                with: grouped(config.catalogue.kinds).filter { !$0.kinds.isEmpty }.map(makeSection))
        }
        for update in updates { update() }
        settings.show(config)
        let loaded = model.loadedConfig
        groups.isSensitive = !loaded.unread.contains(.gets)
        settings.widget.isSensitive = !loaded.unread.contains(.notify)

        let load = PopupLoad(model.rules, accounts: model.accounts)
        headline.text =
            !model.isKeyringOpen
            ? "The number of popups needs the keyring"
            : model.accounts.isEmpty ? "Popups need an account" : load.detailedEstimate.capitalised
        detail.text =
            [
                Message(
                    "{on} of {count} kind on", plural: "{on} of {count} kinds on",
                    ["on": table.kinds.count, "count": config.catalogue.kinds.count]),
                Message(
                    "{count} code in a million", plural: "{count} codes in a million", ["count": table.count]),
            ].facts
    }

    private func grouped(_ kinds: [Kind]) -> [Group] {
        isByType
            ? Family.allCases.map { type in
                Group(name: type.rawValue, title: type.title, kinds: kinds.filter { $0.family == type })
            }
            : Tier.allCases.map { tier in
                Group(name: tier.rawValue, title: tier.title, kinds: kinds.filter { $0.tier == tier })
            }
    }

    private func makeSection(_ group: Group) -> Widget {
        let note = Label("", .wrap)
        let all = Switch(name: Message("All of {group}", ["group": group.title])) { [unowned self] in
            turn(group.name, on: $0)
        }
        updates.append { [model] in
            let on = group.kinds.filter { $0.isOn(under: model.config.switches) }
            note.text = Message("{on} of {total} on", ["on": on.count, "total": group.kinds.count])
            // A group never includes trips.
            all.isOn = group.kinds.allSatisfy { on.contains($0) || $0 === Kind.trips }
        }
        return section(group.title, note: note, control: all, RowList(group.kinds.map(makeRow)))
    }

    private func makeRow(_ kind: Kind) -> Widget {
        let control = Switch(name: kind.label) { [unowned self] in turn(kind.name, on: $0) }
        let example = Label(.verbatim(kind.example ?? kind.symbol), centred: true).styled(
            "example", "numeric", kind.tier.rawValue
        ).aligned(y: .center)
        let row = ActionRow(kind.label, start: example, end: control)
        updates.append { [model, ui] in
            control.isOn = kind.isOn(under: model.config.switches)
            let wait = model.accounts.meanWait(for: kind).map {
                Message("every {duration}", ["duration": Message.duration(seconds: $0)])
            }
            example.isVisible = !ui.isCramped
            let code = ui.isCramped ? kind.example.map(Message.verbatim) : nil
            row.setSubtitle(
                [code, kind.explanation, [model.accounts.chance(of: kind), wait].present.facts].present.lines)
        }
        return row
    }

    private func turn(_ name: String, on: Bool) {
        ui.editConfig { try $0.turn(name, on: on) }
    }
}

extension Kind {
    /// What makes its example special.
    var explanation: Message { example.flatMap(significance) ?? criterion.capitalised }
}
