import Icons
import Toolkit

extension Avatar {
    nonisolated static let size: Int32 = 42

    /// Makes an avatar that shows only its site's initial.
    convenience init(of site: Site) {
        self.init(size: Self.size)
        show(.initial(of: site))
    }
}

extension Avatar.Content {
    static func initial(of site: Site) -> Self { .letter(site.initial.letter, colour: site.initial.colour) }
}
