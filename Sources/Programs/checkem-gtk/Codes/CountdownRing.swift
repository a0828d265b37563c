import Toolkit

/// The time that a code has left, as an arc around a number.
@MainActor
final class CountdownRing {
    private let number = Label(centred: true).styled("numeric")
    private var fraction = 0.0
    private lazy var arc = Drawing(side: 34) { [weak self] canvas in
        canvas.arc(turns: 0...1, thickness: 3, opacity: 0.18)
        canvas.arc(turns: 1 - (self?.fraction ?? 0)...1, thickness: 3)
    }
    private(set) lazy var widget = Overlay(number, over: arc).styled("ring").aligned(y: .center)

    func show(_ face: CodeFace) {
        fraction = face.fractionLeft
        number.text = face.countdown
        number.named(face.timeLeft)
        widget.setStyle("ending", face.isEnding)
        arc.repaint()
    }
}
