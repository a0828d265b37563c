import Support
import Synchronization
import Toolkit

/// A sheet for work that takes a while.
@MainActor
final class WaitingSheet {
    private let sheet: Sheet
    private let bar = ProgressBar()
    let cancellation = Cancellation()

    init(_ title: Message, _ text: Message, icon: String, over window: Window) {
        let label = Label(text, .wrap, centred: true).limited(toCharacters: 30)
        bar.named("Progress").isVisible = false
        let content = Line.down(spacing: 18, Image(icon: icon, size: 64).styled("dim-label"), label, bar)
        sheet = Sheet(title, over: window, content: content.styled("column"))
        sheet.onClose { [cancellation] in cancellation.request() }
        sheet.present()
    }

    func show(_ fraction: Double) {
        bar.isVisible = true
        bar.show(fraction)
    }

    func close() { if !cancellation.isRequested { sheet.close() } }
}

/// Tells a thread that the user has closed its sheet.
final class Cancellation: Sendable {
    private let flag = Atomic(false)

    var isRequested: Bool { flag.load(ordering: .relaxed) }

    func request() { flag.store(true, ordering: .relaxed) }
}
