import CAdwaita

/// A square picture, or a letter on a colour.
package final class Avatar: Widget {
    package enum Content: Equatable {
        case picture(Texture)
        /// `colour` is an index into the palette of `style`.
        case letter(String, colour: Int)
    }

    private let letter = Label(centred: true)
    private let picture: Image
    private var content: Content?

    package init(size: Int32) {
        picture = Image(size: size).styled("site-icon")
        super.init(new: gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0))
        for child in [letter, picture] { gtk_box_append(aligned(y: .center).cast(), child.cast()) }
    }

    /// The CSS for avatars of one size. Each colour is a gradient.
    package nonisolated static func style(size: Int32, palette: [(top: String, bottom: String)]) -> String {
        """
        .initial { min-width: \(size)px; min-height: \(size)px; border-radius: \(size * 2 / 7)px;
          font-size: \(size / 2)px; font-weight: 800; color: white; }
        .dark .site-icon { -gtk-icon-shadow: 0 0 1px alpha(white, .7); }

        """
            + palette.enumerated().map {
                ".colour-\($0) { background: linear-gradient(\($1.top), \($1.bottom)); }\n"
            }.joined()
    }

    @discardableResult
    package func show(_ new: Content) -> Self {
        guard new != content else { return self }
        content = new
        switch new {
        case .picture(let texture):
            picture.show(texture)
            letter.isVisible = false
        case .letter(let text, let colour):
            letter.text = .verbatim(text)
            letter.setStyles(["initial", "colour-\(colour)"])
            letter.isVisible = true
        }
        picture.isVisible = !letter.isVisible
        return self
    }
}
