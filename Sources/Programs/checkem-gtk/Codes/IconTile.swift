import Icons
import Toolkit

/// An account's picture, or its initial.
@MainActor
final class IconTile {
    enum Content: Equatable {
        case picture(Texture)
        case initial(Initial)
    }

    nonisolated static let size: Int32 = 42

    private let letter = Label(centred: true)
    private let picture = Image(size: size).styled("site-icon")
    private var content: Content?
    private(set) lazy var widget = Line.across(letter, picture).aligned(y: .center)

    func show(_ new: Content) {
        guard new != content else { return }
        content = new
        switch new {
        case .picture(let texture):
            picture.show(texture)
            picture.isVisible = true
            letter.isVisible = false
        case .initial(let initial):
            letter.text = initial.letter
            letter.setStyles(["initial", "colour-\(initial.colour)"])
            picture.isVisible = false
            letter.isVisible = true
        }
    }
}
