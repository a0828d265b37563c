import Support

/// An app whose export is a JSON object.
protocol JSONFormat {
    static var app: String { get }
    static func recognises(_ root: Fields) -> Bool
    /// Reads the export. Throwing a `Failure` means that the file is damaged.
    static func read(_ root: Fields, into builder: inout ImportBuilder) throws
}

/// An app whose export is a JSON list.
protocol JSONListFormat {
    static var app: String { get }
    /// Whether an entry is in this format. Several are tried, since any one may be damaged.
    static func recognises(_ entry: Fields) -> Bool
    static func read(_ entries: Node.List, into builder: inout ImportBuilder) throws
}

extension ImportedAccounts {
    /// Recognises the format by content. Call it without a password first: a file that needs one says
    /// so, once it has passed every check that can be made without.
    package init(file bytes: [UInt8], password: String? = nil) throws(Unreadable) {
        guard bytes.count <= Limits.importBytes else {
            throw Unreadable(
                .refused, saying: "the file is larger than the limit of {size} MiB",
                ["size": Limits.importBytes >> 20])
        }
        try self.init(password: password) { try $0.read(file: bytes) }
    }

    /// Imports a file that `isXML`, once a library has parsed it.
    package init(xml root: XMLElement) throws(Unreadable) {
        guard KeePass.recognises(root) else { throw UnsupportedInput.xml(root) }
        try self.init(password: nil) { builder in
            builder.app = KeePass.app
            try KeePass.read(root, into: &builder)
        }
    }

    private init(password: String?, read: (inout ImportBuilder) throws -> Void) throws(Unreadable) {
        var builder = ImportBuilder(password: password)
        do {
            try read(&builder)
            self = try builder.finish()
        } catch let error as Unreadable {
            throw error
        } catch {
            let subject = builder.app.map { Message("this {app} export is damaged", ["app": $0]) }
            let failure = Failure(error).at(saying: subject ?? "the file is damaged")
            throw Unreadable(.damaged, failure.with(hint: "export it again"))
        }
    }
}

extension ImportBuilder {
    private static var jsonFormats: [any JSONFormat.Type] {
        [
            CredentialExchange.self, Aegis.self, TwoFAS.self, Stratum.self, Ente.self, Bitwarden.self,
            Proton.self, FreeOTPPlus.self,
            Cotp.self, LastPass.self, Steam.self, OnePassword.self, ProtonPass.self, Enpass.self, Keeper.self,
            TwoFAuth.self, Authy.self, BrowserExtension.self,
        ]
    }

    private static var jsonListFormats: [any JSONListFormat.Type] { [AndOTP.self, Raivo.self] }

    fileprivate mutating func read(file bytes: [UInt8]) throws {
        if FreeOTP.recognises(bytes) {
            app = FreeOTP.app
            try FreeOTP.read(bytes, into: &self)
        } else if let unsupported = UnsupportedInput.file(bytes) {
            throw unsupported
        } else if Stratum.recognises(encrypted: bytes) {
            app = Stratum.app
            try Stratum.read(encrypted: bytes, into: &self)
        } else if AndOTP.couldBe(encrypted: bytes) {
            try AndOTP.read(encrypted: bytes, into: &self)
        } else {
            let text: String
            do { text = try String(text: bytes) } catch { throw Unreadable(.unknownFormat, error) }
            try read(text: text)
        }
    }

    private mutating func read(text: String) throws {
        try Self.check(
            count: text.utf8.count { $0 == UInt8(ascii: "\n") },
            saying: "there are more than {most} lines, which is past the limit of {limit}")
        guard let opening = Lines(text).first(where: { _ in true })?.text else {
            throw Unreadable(.unknownFormat, saying: "the file is empty")
        }
        if opening.opensJSON {
            do {
                try read(json: document(text))
                return try sweep(lines: text, only: \.isComment)
            } catch  where app == nil && URIList.startsALine(of: text) {
                // A list of URIs in brackets, which is not quite JSON.
                self = ImportBuilder(password: nil)
            }
        } else if let table = LoginTable(text) {
            try table.read(into: &self)
            return try sweep(lines: table.textAbove)
        } else if let table = LabelledTable(text) {
            return try table.read(into: &self)
        } else if let entry = PassEntry(text) {
            try entry.read(into: &self)
            return try sweep(lines: text)
        }
        guard URIList.recognises(text) else { throw UnsupportedInput.document(text) }
        try URIList.read(text, into: &self)
    }

    private mutating func read(json: Node) throws {
        switch json {
        case .object(let root):
            guard let format = Self.jsonFormats.first(where: { $0.recognises(root) }) else { break }
            app = format.app
            return try format.read(root, into: &self)
        case .list(let entries):
            let first = entries.prefix(100).compactMap { try? $0.fields() }
            if let format = Self.jsonListFormats.first(where: { first.contains(where: $0.recognises) }) {
                app = format.app
                return try format.read(entries, into: &self)
            }
            guard URIArray.recognises(entries) else { break }
            app = "JSON"
            return try URIArray.read(entries, into: &self)
        default: break
        }
        throw UnsupportedInput.unknown
    }
}

extension String {
    /// Whether the line starts JSON, and not a heading such as "[work]" or a Markdown link.
    fileprivate var opensJSON: Bool {
        hasPrefix("{") || hasPrefix("[") && dropFirst().first?.isLetter != true
    }
}
