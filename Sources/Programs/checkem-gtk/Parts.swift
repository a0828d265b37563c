import Config
import DaemonClient
import Platform
import Support
import Toolkit

// Pieces that more than one page shows.

/// A page's scrolling column.
@MainActor
func column(_ content: Line) -> Scroller { Scroller(Clamp(content.styled("column"))) }

/// A heading, a dim note beside it and perhaps a control, over some content.
@MainActor
func section(_ title: String, note: Label? = nil, control: Widget? = nil, _ content: Widget) -> Line {
    let words = Line.down(spacing: 2, Label(title, .wrap).styled("heading")).expanding(x: true).aligned(
        y: .center)
    if let note { words.append(note.styled("dim-label", "caption")) }
    let heading = Line.across(spacing: 12, words).styled("section-heading")
    if let control { heading.append(control) }
    return .down(spacing: 8, heading, content)
}

/// Something that needs the user's attention, at the top of a page. It shows only while it has a text.
@MainActor
final class Banner {
    let widget: Line
    private let label = Label("", .wrap).expanding(x: true)

    init(_ buttons: Button...) {
        widget = Line.across(spacing: 12, label).styled("banner-line")
        for button in buttons { widget.append(button.aligned(y: .center)) }
        widget.isVisible = false
    }

    func show(_ text: String?) {
        label.text = text ?? ""
        widget.isVisible = text != nil
    }

    func show(_ faults: [Failure]) {
        let more =
            faults.count > 1 ? " \((faults.count - 1).counted("more item")) cannot be read either." : ""
        show(faults.first.map { $0.sentences + more })
    }
}

/// Shows while the popup service is off.
@MainActor
func serviceBanner(_ ui: WindowContext) -> Widget {
    let banner = Banner(
        Button("Turn _On") { ui.work(failing: "Popups Are Still Off") { try ServiceUnit.enable() } })
    let update = { banner.show(ui.model.isServiceRunning ? nil : "The popup service is off.") }
    ui.model.observe([.service]) { update() }
    update()
    return banner.widget
}

@MainActor
func pill(_ label: String, action: @escaping MainLoop.Handler) -> Button {
    Button(label, action: action).wrapping().styled("pill").aligned(x: .center)
}

/// A row with a switch for each key of a table that is true or false.
@MainActor
func switchRows(of table: Table, _ ui: WindowContext) -> [(row: Widget, show: @MainActor (Config) -> Void)] {
    table.settings.compactMap { $0 as? Setting<Bool> }.map { setting in
        let control = Switch(name: setting.title) { isOn in ui.editConfig { $0[keyPath: setting.path] = isOn }
        }
        control.isOn = ui.model.config[keyPath: setting.path]
        return (
            ActionRow(setting.title, subtitle: setting.summary, end: control),
            { control.isOn = $0[keyPath: setting.path] }
        )
    }
}
