import Config
import DaemonClient
import Desktop
import Platform
import Support
import Toolkit

// Pieces that more than one page shows.

/// A page's scrolling column.
@MainActor
func column(_ content: Line) -> Scroller { Scroller(Clamp(content.styled("column"))) }

/// A heading, a dim note beside it and perhaps a control, over some content.
@MainActor
func section(_ title: Message, note: Label? = nil, control: Widget? = nil, _ content: Widget) -> Line {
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

    func show(_ text: Message?) {
        label.text = text ?? ""
        widget.isVisible = text != nil
    }

}

@MainActor
func pill(_ label: Message, action: @escaping MainLoop.Handler) -> Button {
    Button(label, action: action).wrapping().styled("pill").aligned(x: .center)
}

/// A row with the switch of a key that is true or false.
@MainActor
func switchRow(for setting: Setting<Bool>, _ ui: WindowContext) -> (
    row: Widget, show: @MainActor (Config) -> Void
) {
    let control = Switch(name: setting.label ?? "") { isOn in
        ui.editConfig { $0[keyPath: setting.path] = isOn }
    }
    control.isOn = ui.model.config[keyPath: setting.path]
    return (
        ActionRow(setting.label ?? "", subtitle: setting.subtitle, end: control),
        { control.isOn = $0[keyPath: setting.path] }
    )
}

/// A row with a button at its end.
@MainActor
func buttonRow(
    _ title: Message, _ subtitle: Message = "", button label: Message, action: @escaping MainLoop.Handler
) -> Widget {
    ActionRow(title, subtitle: subtitle, end: Button(label, action: action).aligned(y: .center))
}

/// Rows of which one is chosen.
@MainActor
func radioRows(
    _ choices: [(title: Message, subtitle: Message)], chosen: Int, choose: @escaping @MainActor (Int) -> Void
) -> Widget {
    var first: Check?
    return RowList(
        choices.enumerated().map { index, choice in
            let check = Check(name: choice.title, isOn: index == chosen, group: first) {
                if $0 { choose(index) }
            }
            first = first ?? check
            return ActionRow(choice.title, subtitle: choice.subtitle, start: check)
        })
}

extension Sheet {
    /// Wraps an action so that it closes this sheet first, for a step that has a dialog of its own.
    func leaving(for action: @escaping MainLoop.Handler) -> MainLoop.Handler {
        { [weak self] in
            self?.close()
            action()
        }
    }
}

/// A dialog with a command for an administrator, to copy.
@MainActor
func commandAlert(_ heading: Message, _ text: Message, _ command: [String], _ ui: WindowContext) -> Alert {
    let area = TextArea(name: "Command", text: Administrator.line(for: command))
    return Alert(
        heading, text, over: ui.window, extra: area.readOnly().leftToRight().styled("card", "note"),
        dismiss: "_Close")
}
