import Support

/// An app whose export is a JSON object.
protocol JSONFormat {
    static var app: String { get }
    static func recognises(_ root: Fields) -> Bool
    /// A `Failure` means that the file is damaged.
    static func read(_ root: Fields, into builder: inout BackupBuilder) throws
}

extension Backup {
    /// Recognises the format by content. Call it without a password first: a file that needs one says
    /// so, once it has passed every check that can be made without.
    package init(file bytes: [UInt8], password: String? = nil) throws(Unreadable) {
        guard bytes.count <= Limits.importBytes else {
            throw Unreadable(.refused, "the file is larger than the limit of \(Limits.importBytes >> 20) MiB")
        }
        var builder = BackupBuilder(password: password)
        do {
            try builder.read(file: bytes)
        } catch let error as Unreadable {
            throw error
        } catch {
            let subject = builder.app.map { "this \($0) export" } ?? "the file"
            throw Unreadable(
                .damaged, "\(subject) is damaged: \(Failure(error).message)", hint: "export it again")
        }
        self = builder.backup
    }
}

extension BackupBuilder {
    private static var jsonFormats: [any JSONFormat.Type] {
        [
            Aegis.self, TwoFAS.self, Stratum.self, Ente.self, Bitwarden.self, Proton.self, FreeOTPPlus.self,
            Cotp.self, LastPass.self, Steam.self,
        ]
    }

    fileprivate mutating func read(file bytes: [UInt8]) throws {
        if let unsupported = UnsupportedInput.file(bytes) { throw unsupported }
        if Stratum.recognises(encrypted: bytes) {
            app = Stratum.app
            try Stratum.read(encrypted: bytes, into: &self)
        } else if AndOTP.couldBe(encrypted: bytes) {
            try AndOTP.read(encrypted: bytes, into: &self)
        } else {
            let file = try TextFile(bytes)
            try read(text: file.text)
            if let warning = file.warning { warn(warning) }
        }
    }

    private mutating func read(text: String) throws {
        try Self.check(count: text.utf8.count { $0 == UInt8(ascii: "\n") }, of: "lines")
        guard let opening = Lines(text).first(where: { _ in true })?.text else {
            throw Unreadable(.unknownFormat, "the file is empty")
        }
        if opening.opensJSON {
            do {
                return try read(json: Node(parsing: text))
            } catch  where app == nil && URIList.startsALine(of: text) {
                // A list that is written as an array of strings.
            }
        } else if let table = Bitwarden.columns.table(in: text) ?? KeePassXC.columns.table(in: text) {
            return try table.read(into: &self)
        }
        guard URIList.recognises(text) else { throw UnsupportedInput.unknown }
        try URIList.read(text, into: &self)
    }

    private mutating func read(json: Node) throws {
        switch json {
        case .object(let root):
            guard let format = Self.jsonFormats.first(where: { $0.recognises(root) }) else { break }
            app = format.app
            return try format.read(root, into: &self)
        case .list(let entries) where AndOTP.recognises(entries):
            app = AndOTP.app
            return try AndOTP.read(entries, into: &self)
        default: break
        }
        throw UnsupportedInput.unknown
    }
}

extension String {
    /// A heading such as "[work]" and a Markdown link open with a bracket too.
    fileprivate var opensJSON: Bool {
        hasPrefix("{") || hasPrefix("[") && dropFirst().first?.isLetter != true
    }
}
