import Accounts
import Platform
import Support

/// Small PNG copies of pictures. Those come from other apps and from icon packs, so they are decoded in a process
/// that holds no key, and only the copy is shown. Each call blocks.
package enum IconPreviews {
    private static let mostKeptBytes = 256 << 10

    /// Makes the preview of an account's own picture.
    package static func make(for account: Account, in folder: PictureFolder) throws(Failure) {
        guard let picture = folder.read(.own, of: account) else { throw Failure(.pictureFileDamaged) }
        try folder.write(draw(picture), as: .preview, of: account)
    }

    /// Makes an icon from a file that the user has chosen. One that is large, or in a format that Aegis lacks,
    /// becomes a small PNG.
    package static func picture(from bytes: [UInt8]) throws(Failure) -> IconPicture {
        let png = try draw(bytes)
        if bytes.count <= mostKeptBytes, let original = try? IconPicture(bytes) { return original }
        return try IconPicture(png)
    }

    private static func draw(_ bytes: [UInt8]) throws(Failure) -> [UInt8] {
        let outcome = try Subprocess.run([IconFetcher.helper(), "--preview"], input: bytes)
        guard outcome.succeeded else {
            throw Failure(.notPicture)
        }
        return outcome.output
    }
}
