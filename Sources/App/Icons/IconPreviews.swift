import Accounts
import Platform
import Support

/// Small PNG copies of accounts' own pictures. Those come from other apps and from icon packs, so they are
/// decoded in a process that holds no key, and only the copy is shown.
package struct IconPreviews: Sendable {
    private let folder: String

    package init(_ locations: Locations) { folder = locations.previews }

    /// Nil until it has been made.
    package func file(for hash: IconHash) -> String? { Files.exists(path(for: hash)) ? path(for: hash) : nil }

    /// Blocks.
    package func make(for hash: IconHash, from file: String) throws(Failure) {
        let preview = try Self.draw(Files.read(file, limit: IconPicture.mostBytes))
        try Files.save(preview, to: path(for: hash))
    }

    /// A file that the user has chosen as an icon. One that is large, or in a format that Aegis lacks, becomes a
    /// small PNG. Blocks.
    package static func picture(from bytes: [UInt8]) throws(Failure) -> IconPicture {
        let png = try draw(bytes)
        let mostKeptBytes = 256 << 10
        return if bytes.count <= mostKeptBytes, let original = try? IconPicture(bytes) { original } else {
            try IconPicture(png)
        }
    }

    private func path(for hash: IconHash) -> String { "\(folder)/\(hash.hex).png" }

    private static func draw(_ bytes: [UInt8]) throws(Failure) -> [UInt8] {
        let outcome = try Subprocess.run([IconFetcher.helper(), "--preview"], input: bytes)
        guard outcome.succeeded else {
            throw Failure("this is not a picture that can be read", hint: "use a PNG, JPEG or SVG file")
        }
        return outcome.output
    }
}
