import Crypto
import Names
import Support

// This parser reads the keyring's URIs, so no change here may alter a stored account's codes. Importers
// correct other apps' quirks before they call it.
extension Account {
    package init(uri: String) throws(Failure) { try self.init(uri: Array(uri.trimmed.utf8)[...]) }

    package init(uri: ArraySlice<UInt8>) throws(Failure) { try self.init(URIParts(uri)) }

    package init(_ parts: URIParts) throws(Failure) {
        var parts = parts
        var scheme = try Scheme(name: parts.type)
        guard let keyText = parts.keyText else { throw Failure(.noSecret) }
        let digits: Int? = try parts.number("digits")
        let issuer = parts.values["issuer"]
        if scheme == .totp {
            let stated = parts.values["encoder"].map { $0.lowercased() == "steam" ? .steam : scheme }
            scheme = stated ?? .guessed(issuer: issuer, digits: digits)
        }
        let algorithm = scheme.hasPIN ? nil : parts.values["algorithm"]
        let pin = scheme.hasPIN ? parts.take("pin") ?? "" : ""
        let credential = try Credential(
            key: scheme == .motp ? keyText : Secret(formEncodedBase32: keyText), scheme: scheme,
            algorithm: algorithm.map(Algorithm.init(name:)) ?? .sha1, digits: digits ?? 6,
            period: scheme == .hotp ? 30 : parts.number("period") ?? 30,
            pin: pin.isEmpty ? nil : Secret(base32PIN: pin))
        self.init(
            credential: credential, label: parts.label, issuer: issuer,
            counter: scheme == .hotp ? try parts.number("counter") ?? 0 : 0)
        // Another app's `order` need not be a number, and is no reason to refuse an account.
        order = parts.values["order"].flatMap { Int($0) }
        otherParameters = parts.others
        details = Details(parameters: parts.details)
    }
}

extension Scheme {
    /// Parses a URI's type, in any letter case.
    package init(name: String) throws(Failure) {
        let name = name.lowercased()
        guard let scheme = name == "yaotp" ? .yandex : Self(rawValue: name) else {
            throw Failure(.unknownScheme)
        }
        self = scheme
    }

    /// Chooses Steam or TOTP for an account whose source cannot say. Six digits or more rule out Steam.
    package static func guessed(issuer: String?, digits: Int?) -> Self {
        issuer?.lowercased() == "steam" && (digits ?? 5) == 5 ? .steam : .totp
    }
}

extension Account.Parameter {
    /// Whether a URI would give it back as it is, without taking it for one of the account's own fields.
    package var isForeign: Bool {
        let query = Array("\(name.percentEncoded)=\(value.percentEncoded)".utf8)
        return (try? URIParts(query: query[...]))?.others == [self]
    }
}

extension Secret {
    /// Decodes a key in which form encoding may have written spaces as `+`.
    fileprivate convenience init(formEncodedBase32 text: Secret) throws(Failure) {
        var bytes = text.withBytes { $0.map { $0 == UInt8(ascii: "+") ? 0x20 : $0 } }
        defer { bytes.wipe() }
        try self.init(base32: bytes)
    }

    fileprivate convenience init(base32PIN text: String) throws(Failure) {
        guard let pin = try? Secret(base32: text.utf8) else { throw Failure(.pinNotBase32) }
        var bytes = pin.withBytes { Array($0) }
        defer { bytes.wipe() }
        self.init(bytes)
    }
}
