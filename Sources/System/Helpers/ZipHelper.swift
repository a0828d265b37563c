import Platform
import Support

/// The checkem-unzip program. libarchive brings in a dozen libraries, and a stranger's archive that
/// crashes it takes down nothing but the helper. Nothing is unpacked onto a disk.
package enum ZipHelper {
    package enum Reply: Codable, Sendable {
        /// With its contents attached.
        case file(name: String, wasEncrypted: Bool)
        /// No password was given, or this one does not open it.
        case locked
    }

    /// The first line of its input. The archive follows.
    package struct Request: Codable {
        package let password: String?
    }

    package struct File: Sendable {
        package let name: String
        package let wasEncrypted: Bool
        package let bytes: [UInt8]
    }

    /// An icon pack has a few thousand.
    package static let mostFiles: Int = 30_000
    private static let patience = 60

    /// Nil if it is encrypted, and the password does not open it.
    package static func files(in archive: [UInt8], password: String?) throws -> [File]? {
        let request = try JSON.encode(Request(password: password), style: .line) + "\n"
        let helper = try HelperProcess<Reply>("checkem-unzip", [], input: Array(request.utf8) + archive)
        defer { helper.stop() }
        var files: [File] = []
        while let (reply, bytes) = try helper.next(within: patience) {
            guard case .file(let name, let wasEncrypted) = reply else { return nil }
            files.append(File(name: name, wasEncrypted: wasEncrypted, bytes: bytes))
        }
        return files
    }
}
