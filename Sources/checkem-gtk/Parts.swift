import Basics
import Gets
import Keyring
import Platform
import Synchronization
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
final class Notice {
    let widget: Line
    private let label = Label("", .wrap).expanding(x: true)

    init(_ button: Button? = nil) {
        widget = Line.across(spacing: 12, label).styled("notice")
        if let button { widget.append(button.aligned(y: .center)) }
        widget.isVisible = false
    }

    func show(_ text: String?) {
        label.text = text ?? ""
        widget.isVisible = text != nil
    }

    func show(_ problems: [Failure]) {
        let more =
            problems.count > 1 ? " \((problems.count - 1).counted("more item")) cannot be read either." : ""
        show(problems.first.map { $0.sentences + more })
    }
}

@MainActor
func pill(_ label: String, action: @escaping MainLoop.Handler) -> Button {
    Button(label, action: action).wrapping().styled("pill").aligned(x: .center)
}

extension Stage {
    /// What a page shows in place of its content while the keyring is not open.
    func closedKeyring() -> Widget? {
        func page(icon: String, _ title: String, _ text: String, button: String) -> StatusPage {
            let open = pill(button) { [self] in
                change(failing: "Cannot Open the Keyring") {
                    try $0.keyring.prepare()
                    _ = try $0.accounts()
                }
            }
            return StatusPage(icon: icon, title: title, description: text, open.styled("suggested-action"))
        }
        return switch model.access {
        case .open: nil
        case .loading: Spinner().named("Reading the keyring").expanding(y: true)
        case .unavailable(.locked):
            page(
                icon: "system-lock-screen-symbolic", "Keyring Locked",
                "Your accounts and your collection are in the keyring. Unlock it to see them.",
                button: "_Unlock")
        case .unavailable(let reason):
            page(
                icon: "dialog-password-symbolic", "No Keyring Is Open", reason.failure.hint?.sentence ?? "",
                button: "_Open Keyring")
        case .failed(let failure):
            page(
                icon: "dialog-warning-symbolic", "Cannot Read the Keyring", failure.sentences,
                button: "_Try Again")
        }
    }
}

/// A sheet for work that takes a while.
@MainActor
final class WaitingSheet {
    private let sheet: Sheet
    private let bar = ProgressBar()
    private let label: Label
    let cancellation = Cancellation()

    init(_ title: String, _ text: String, icon: String, over window: Window) {
        label = Label(text, .wrap, centred: true).limited(toCharacters: 30)
        bar.named("Progress").isVisible = false
        let content = Line.down(spacing: 18, Image(icon: icon, size: 64).styled("dim-label"), label, bar)
        sheet = Sheet(title, over: window, content: content.styled("column"))
        sheet.onClose { [cancellation] in cancellation.request() }
        sheet.present()
    }

    func show(_ text: String) { label.text = text }

    func show(done: Int, of total: Int) {
        bar.isVisible = true
        bar.show(Double(done) / Double(total))
    }

    func close() { if !cancellation.isRequested { sheet.close() } }
}

/// Tells a thread that the user has closed its sheet.
final class Cancellation: Sendable {
    private let flag = Atomic(false)

    var isRequested: Bool { flag.load(ordering: .relaxed) }

    func request() { flag.store(true, ordering: .relaxed) }
}
