import Accounts
import Crypto
import Formats
import Names
import Support

/// What somebody typed or pasted in order to add an account.
package enum AddedText: Sendable {
    /// A key without a link. It gets its names from a `KeyForm`.
    case bareKey(String)
    case links(ImportedAccounts)

    /// Reads text that was typed in answer to our question for a key or a link.
    package init(typed text: String) throws(Failure) {
        self = Self.isLink(text) ? .links(try ImportedAccounts(text: text)) : .bareKey(text)
    }

    /// Reads the clipboard's text. It must look like a key to count as one, since most words are valid base32.
    package init(pasted text: String) throws(Failure) {
        self = text.looksLikeBareKey ? .bareKey(text.trimmed) : .links(try ImportedAccounts(text: text))
    }

    package static func isLink(_ typed: String) -> Bool { typed.contains(":") }
}

/// A bare key, and all that a link would have said. What is nil takes its usual value.
package struct KeyForm {
    package static let algorithms: [String] = Algorithm.allCases.map(\.rawValue)

    package let key: TypedKey
    package var issuer: String = ""
    package var name: String = ""
    package var scheme: Scheme?
    package var algorithm: String?
    package var digits: Int?
    package var period: Int?
    /// A counter makes the account HOTP.
    package var counter: UInt64?

    /// `scheme` decides how the key is spelled.
    package init(key text: String, for scheme: Scheme = .totp) throws(Failure) {
        key = try TypedKey(text, for: scheme)
    }

    package static func scheme(guessedFrom issuer: String?) -> Scheme {
        .guessed(issuer: issuer?.trimmed, digits: nil)
    }

    /// Whether it has an issuer or a name. Without either, it could not be told from others.
    package var isNamed: Bool { !(issuer + name).trimmed.isEmpty }

    /// A Yandex or mOTP account still lacks its PIN, and is skipped until it is given one.
    package func findings() throws(Failure) -> Findings {
        let guess: Scheme =
            counter == nil ? .guessed(issuer: issuer.trimmed, digits: digits) : .hotp
        let credential = try Credential(
            key: key.secret, scheme: scheme ?? guess,
            algorithm: algorithm.flatMap(Algorithm.init(rawValue:)) ?? .sha1, digits: digits ?? 6,
            period: period ?? 30)
        let account = Account(credential: credential, issuer: issuer, name: name, counter: counter ?? 0)
        return Findings(ImportedAccounts([account]))
    }
}
