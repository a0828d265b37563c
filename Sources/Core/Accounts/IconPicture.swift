import Crypto
import Support

/// The SHA-256 of an icon's picture. It is safe as a file's name.
package struct IconHash: Hashable, Sendable {
    package let hex: String

    package init?(hex: String) {
        let isHex = hex.utf8.allSatisfy { (0x30...0x39).contains($0) || (0x61...0x66).contains($0) }
        guard isHex, hex.utf8.count == 64 else { return nil }
        self.hex = hex
    }

    fileprivate init(of bytes: [UInt8]) {
        hex = bytes.withUnsafeBytes(Algorithm.sha256.digest).hex
    }
}

/// An account's icon, byte for byte as it came, in one of the formats that Aegis has.
package struct IconPicture: Equatable, Sendable {
    package enum Format: String, Sendable {
        case png = "image/png"
        case jpeg = "image/jpeg"
        case svg = "image/svg+xml"
    }

    package static let mostBytes: Int = 2 << 20

    package let bytes: [UInt8]
    package let format: Format
    package let hash: IconHash

    /// Recognises the format by the first bytes. Nothing is decoded.
    package init(_ bytes: [UInt8]) throws(Failure) {
        guard bytes.count <= Self.mostBytes else {
            throw Failure(.iconTooLarge, ["mebibytes": Self.mostBytes >> 20])
        }
        if bytes.starts(with: [0x89, 0x50, 0x4E, 0x47]) {
            format = .png
        } else if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
            format = .jpeg
        } else if Self.isSVG(bytes) {
            format = .svg
        } else {
            throw Failure(.unknownIconFormat)
        }
        self.bytes = bytes
        hash = IconHash(of: bytes)
    }

    /// Whether the bytes look like SVG. A long licence comment can come before the first element.
    private static func isSVG(_ bytes: [UInt8]) -> Bool {
        let head = bytes.prefix(16 << 10)
        return String(decoding: head.prefix(256), as: UTF8.self).trimmed.hasPrefix("<")
            && head.firstRange(of: "<svg".utf8) != nil
    }
}

package typealias IconPictures = [IconHash: IconPicture]
