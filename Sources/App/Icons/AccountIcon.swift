import Platform
import Support

/// What stands for an account in the window and in popups.
package enum AccountIcon: Equatable, Sendable {
    case file(String)
    case initial(Initial)

    /// A file's path, for a notification's `image-path` hint.
    package static func forPopup(issuer: String, name: String) throws(Failure) -> String {
        switch IconLibrary().icon(for: Site(issuer: issuer, name: name)) {
        case .file(let path):
            return path
        case .initial(let initial):
            // The runtime folder is emptied at logout, so no trace of an issuer stays on disk.
            let folder = Paths.runtime + "/initials"
            let letter = initial.letter.unicodeScalars.map { String($0.value, radix: 16) }.joined(
                separator: "+")
            let path = "\(folder)/\(letter)-\(initial.colour).svg"
            guard !Files.exists(path) else { return path }
            try Files.makeDirectory(folder)
            try Files.writeAtomically(Array(initial.svg.utf8), to: path)
            return path
        }
    }
}
