import Formats
import Helpers
import Support

extension ImportedAccounts {
    /// Any file that a user brings: an export, a picture of QR codes, or a zip archive of these.
    package init(fileOrPicture bytes: [UInt8], password: String? = nil) throws(Unreadable) {
        guard let password else {
            try self.init(packed: bytes, password: nil)
            return
        }
        self = try tryingEachForm(of: password) { form throws(Unreadable) in
            try ImportedAccounts(packed: bytes, password: form)
        }
    }

    private init(packed bytes: [UInt8], password: String?) throws(Unreadable) {
        guard bytes.isZip else {
            try self.init(unpacked: bytes, password: password)
            return
        }
        try self.init(archive: ArchivedFile.all(in: bytes, password: password)) { file throws(Unreadable) in
            try ImportedAccounts(unpacked: file, password: password)
        }
    }

    private init(unpacked bytes: [UInt8], password: String?) throws(Unreadable) {
        if bytes.isPicture {
            do { try self.init(picture: bytes) } catch { throw Unreadable(.unknownFormat, error) }
        } else if bytes.isXML {
            try self.init(xml: XMLElement(parsing: bytes))
        } else {
            try self.init(file: bytes, password: password)
        }
    }
}

extension IconPack {
    package init(zip bytes: [UInt8]) throws {
        guard bytes.isZip else { throw Failure(.notIconPack) }
        try self.init(ArchivedFile.all(in: bytes, password: nil))
    }
}

extension ArchivedFile {
    fileprivate static func all(in zip: [UInt8], password: String?) throws(Unreadable) -> [ArchivedFile] {
        let files: [ZipHelper.File]?
        do {
            files = try ZipHelper.files(in: zip, password: password)
        } catch {
            throw Unreadable(.refused, Failure(error))
        }
        guard let files else {
            throw password == nil
                ? Unreadable(.passwordNeeded, saying: "this zip archive needs its password")
                : Unreadable(
                    .wrongPasswordOrDamaged, saying: "the password is wrong, or the archive is damaged")
        }
        return files.map { ArchivedFile(name: $0.name, bytes: $0.bytes, wasEncrypted: $0.wasEncrypted) }
    }
}

extension [UInt8] {
    /// The second signature is that of an archive without files.
    fileprivate var isZip: Bool { starts(with: [0x50, 0x4B, 3, 4]) || starts(with: [0x50, 0x4B, 5, 6]) }

    /// Only KeePass's XML and Android's preferences count. Other XML is searched for URIs as plain text.
    fileprivate var isXML: Bool {
        let head = String(decoding: prefix(1024), as: UTF8.self).trimmed
        guard head.hasPrefix("<") else { return false }
        return head.contains("<KeePassFile") || head.hasPrefix("<?xml") && head.contains("<map")
    }
}
