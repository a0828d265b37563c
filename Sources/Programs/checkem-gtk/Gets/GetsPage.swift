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
        let title: String
        let kinds: [Kind]
    }

    let widget = Line.down()
    private let ui: WindowContext
    private let headline = Label("", .wrap).styled("heading")
    private let detail = Label("", .ellipsis).styled("caption", "dim-label")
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
            : model.accounts.isEmpty ? "Popups need an account" : load.detailedEstimate.text.capitalised
        detail.text =
            "\(table.kinds.count) of \(config.catalogue.kinds.count) kinds on · \(table.count.grouped) codes in a million"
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
        let all = Switch(name: "All of \(group.title)") { [unowned self] in turn(group.name, on: $0) }
        updates.append { [model] in
            let on = group.kinds.filter { $0.isOn(under: model.config.switches) }
            note.text = "\(on.count) of \(group.kinds.count) on"
            // A group never includes trips.
            all.isOn = group.kinds.allSatisfy { on.contains($0) || $0 === Kind.trips }
        }
        return section(group.title, note: note, control: all, RowList(group.kinds.map(makeRow)))
    }

    private func makeRow(_ kind: Kind) -> Widget {
        let control = Switch(name: kind.label.text) { [unowned self] in turn(kind.name, on: $0) }
        let example = Label(kind.example ?? kind.symbol, centred: true).styled(
            "example", "numeric", kind.tier.rawValue
        ).aligned(y: .center)
        let row = ActionRow(kind.label.text, start: example, end: control)
        updates.append { [model, ui] in
            control.isOn = kind.isOn(under: model.config.switches)
            let wait = model.accounts.meanWait(for: kind).map {
                " · every \(spoken(seconds: $0))"
            }
            example.isVisible = !ui.isCramped
            row.setSubtitle(
                (ui.isCramped ? kind.example.map { $0 + "\n" } ?? "" : "")
                    + "\(kind.explanation)\n\(model.accounts.chance(of: kind).text)\(wait ?? "")")
        }
        return row
    }

    private func turn(_ name: String, on: Bool) {
        ui.editConfig { try $0.turn(name, on: on) }
    }
}

extension Kind {
    /// What makes its example special.
    var explanation: String { example.flatMap(significance)?.text ?? criterion.text.capitalised }
}
