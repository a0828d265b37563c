import Platform
import Support

/// The checkem-unzip program. libarchive brings in a dozen libraries, and a stranger's archive that
/// crashes it takes down nothing but the helper. Nothing is unpacked onto a disk.
package enum ZipHelper {
    package enum Reply: Codable, Sendable {
        /// The archive's files. Their contents are attached, one after another.
        case files([Header])
        /// No password was given, or this one does not open it.
        case locked
    }

    package struct Header: Codable, Sendable {
        let name: String
        let wasEncrypted: Bool
        let size: Int

        package init(name: String, wasEncrypted: Bool, size: Int) {
            self.name = name
            self.wasEncrypted = wasEncrypted
            self.size = size
        }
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

    /// The most files that an archive may hold. An icon pack has a few thousand.
    package static let mostFiles: Int = 30_000
    private static let timeout = 60

    /// Unpacks an archive, or returns nil if it is encrypted and the password does not open it.
    package static func files(in archive: [UInt8], password: String?) throws -> [File]? {
        let request = try JSON.encode(Request(password: password), style: .line) + "\n"
        let helper = try HelperProcess<Reply>("checkem-unzip", [], input: Array(request.utf8) + archive)
        defer { helper.stop() }
        let (reply, attachment) = try helper.answer(within: timeout)
        guard case .files(let headers) = reply else { return nil }
        var rest = attachment[...]
        return headers.map { header in
            let bytes = rest.prefix(max(0, header.size))
            rest = rest.dropFirst(bytes.count)
            return File(name: header.name, wasEncrypted: header.wasEncrypted, bytes: Array(bytes))
        }
    }
}
