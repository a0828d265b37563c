import Crypto
import Support

extension Account {
    package init(uri: String) throws(Failure) { try self.init(uri: Array(uri.trimmed.utf8)[...]) }

    /// Reads `otpauth://TYPE/LABEL?QUERY` or `steam://KEY`. Real ones hold raw spaces and `#`, which a
    /// strict URL parser refuses. It works on bytes so that the key never passes through a string.
    package init(uri: ArraySlice<UInt8>) throws(Failure) {
        let (scheme, afterScheme) = uri.cut(at: ":")
        let rest = afterScheme.drop { $0 == UInt8(ascii: "/") }
        switch String(decoding: scheme, as: UTF8.self).trimmed.lowercased() {
        case "otpauth":
            let (path, query) = rest.cut(at: "?")
            let (type, label) = path.cut(at: "/")
            try self.init(type: type.decodedText, label: label.decodedText, query: URIParameters(query))
        case "steam":
            self.init(
                credential: try Credential(key: Secret(percentEncoded: rest), scheme: .steam), issuer: "Steam"
            )
        case "phonefactor", "ms-msa", "msauth":
            throw Failure(
                "this is a Microsoft Authenticator push enrolment, which holds no key",
                hint: "on the set-up page, choose to use a different authenticator app")
        default:
            throw Failure("this is not an otpauth:// URI")
        }
    }

    private init(type: String, label: String, query: URIParameters) throws(Failure) {
        var scheme = try Credential.Scheme(name: type)
        guard let key = query.key else { throw Failure("the URI has no secret") }
        let digits: Int? = try query.number("digits")
        let issuer = query.values["issuer"]
        if scheme == .totp {
            let stated = query.values["encoder"].map { $0.lowercased() == "steam" ? .steam : scheme }
            scheme = stated ?? .guessed(issuer: issuer, digits: digits)
        }
        let credential = try Credential(
            key: key, scheme: scheme,
            algorithm: query.values["algorithm"].map(Algorithm.init(name:)) ?? .sha1,
            digits: digits ?? 6, period: scheme == .hotp ? 30 : query.number("period") ?? 30)
        self.init(
            credential: credential, label: label, issuer: issuer,
            counter: scheme == .hotp ? try query.number("counter") ?? 0 : 0)
        // Another app's `order` need not be a number, and is no reason to refuse an account.
        order = query.values["order"].flatMap { Int($0) }
        otherParameters = query.others
        details = Details(parameters: query.details)
    }
}

extension Credential.Scheme {
    /// Reads any letter case, and names the types that other apps have and we lack.
    package init(name: String) throws(Failure) {
        let name = name.lowercased()
        guard let scheme = Self(rawValue: name) else {
            let unsupported = ["yaotp": "Yandex", "yandex": "Yandex", "motp": "mOTP"][name]
            throw Failure(
                unsupported.map { "\($0) accounts are not supported" }
                    ?? "the type is not totp, hotp or steam")
        }
        self = scheme
    }

    /// For a timed account from a source that has no word for Steam. Six digits or more rule it out.
    package static func guessed(issuer: String?, digits: Int?) -> Self {
        issuer?.lowercased() == "steam" && (digits ?? 5) == 5 ? .steam : .totp
    }
}

extension Account.Parameter {
    /// Whether a URI would give it back as it is, without taking it for one of the account's own fields.
    package var isForeign: Bool {
        (try? URIParameters(Array("\(name.percentEncoded)=\(value.percentEncoded)".utf8)[...]))?.others == [
            self
        ]
    }
}

private struct URIParameters {
    /// What is left of an escaped `&` when a URI is copied out of a web page's source.
    private static let entityTails = ["amp;", "#38;", "#038;", "#x26;"]
    private static let known: Set<String> = [
        "issuer", "algorithm", "digits", "period", "counter", "encoder", "order",
    ]

    var key: Secret?
    var values: [String: String] = [:]
    var others: [Account.Parameter] = []
    var details: [Account.Parameter] = []

    init(_ bytes: ArraySlice<UInt8>) throws(Failure) {
        for piece in bytes.split(separator: UInt8(ascii: "&")) {
            let (rawName, rawValue) = piece.cut(at: "=")
            let bareName = Self.withoutEntityTails(rawName)
            if bareName.starts(with: Details.parameterPrefix.utf8) {
                // A note keeps the white space at its ends.
                details.append(Account.Parameter(name: bareName.exactText, value: rawValue.exactText))
                continue
            }
            let name = bareName.decodedText
            switch name.lowercased() {
            case "secret":
                guard !rawValue.isEmpty, !rawValue.elementsEqual("null".utf8) else { continue }
                let found = try Secret(percentEncoded: rawValue)
                guard key == nil || key == found else { throw Failure("the URI has two different secrets") }
                key = found
            case let known where Self.known.contains(known):
                let plusMeansSpace = known == "issuer"
                let value = rawValue.map { plusMeansSpace && $0 == UInt8(ascii: "+") ? 0x20 : $0 }.decodedText
                if !value.isEmpty && value != "null" { values[known] = value }
            case "": continue
            default: others.append(Account.Parameter(name: name, value: rawValue.decodedText))
            }
        }
    }

    private static func withoutEntityTails(_ name: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var name = name.drop { $0 == UInt8(ascii: " ") }
        while let tail = entityTails.first(where: { name.starts(withAnyCase: $0) }) {
            name = name.dropFirst(tail.utf8.count)
        }
        return name
    }

    func number<Number: FixedWidthInteger>(_ name: String) throws(Failure) -> Number? {
        guard let text = values[name] else { return nil }
        guard let number = Number(text) else { throw Failure("\"\(name)\" is not a whole number in range") }
        return number
    }
}

extension Secret {
    fileprivate convenience init(percentEncoded bytes: some Collection<UInt8>) throws(Failure) {
        var text = bytes.percentDecoded
        defer { text.wipe() }
        // Form encoding writes the spaces of a grouped key as `+`.
        try self.init(base32: text.lazy.map { $0 == UInt8(ascii: "+") ? 0x20 : $0 })
    }
}

extension Collection<UInt8> {
    /// Whether it begins with the lower-case ASCII `prefix`, in either case.
    @inlinable
    package func starts(withAnyCase prefix: String) -> Bool {
        starts(with: prefix.utf8) { ((0x41...0x5A).contains($0) ? $0 | 0x20 : $0) == $1 }
    }

    fileprivate var exactText: String { String(decoding: percentDecoded, as: UTF8.self) }
    fileprivate var decodedText: String { exactText.trimmed }

    /// What stands before and after the first `separator`.
    fileprivate func cut(at separator: Unicode.Scalar) -> (SubSequence, SubSequence) {
        let index = firstIndex(of: UInt8(ascii: separator)) ?? endIndex
        return (self[..<index], self[index...].dropFirst())
    }
}
