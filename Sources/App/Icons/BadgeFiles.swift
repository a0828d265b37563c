import Gets
import Platform
import Support

/// The kinds' badges as files, for popups. All are written at once, so that none tells what is coming.
package final class BadgeFiles {
    private let folder: String
    private var written: Set<String> = []

    package init(_ locations: Locations) { folder = locations.badges }

    package func write(for kinds: [Kind]) throws(Failure) {
        for kind in kinds where !written.contains(name(of: kind)) {
            try Files.save(Array(kind.badgeDocument.utf8), to: "\(folder)/\(name(of: kind))")
            written.insert(name(of: kind))
        }
    }

    package func path(for kind: Kind) -> String? {
        written.contains(name(of: kind)) ? "\(folder)/\(name(of: kind))" : nil
    }

    /// The name changes whenever the picture does, since a server may cache pictures by their paths.
    private func name(of kind: Kind) -> String {
        "\(kind.tier.rawValue)-\(kind.symbol.unicodeScalars.map { String($0.value, radix: 16) }.joined(separator: "-")).svg"
    }
}
