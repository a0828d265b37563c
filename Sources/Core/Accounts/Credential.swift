import Crypto
import Names
import Support

/// All that decides an account's codes, and so its identity: never its name or its HOTP counter.
package struct Credential: CodeFormat, Hashable, Sendable {
    /// The shared key. For mOTP it is the text that is hashed, which is usually hexadecimal.
    package let key: Secret
    package let pin: Secret?
    package let scheme: Scheme
    package let algorithm: Algorithm
    package let digits: Int
    package let period: Int
    package let fingerprint: UInt64
    /// A second fingerprint that is never stored or shown, so that values derived from it cannot be traced to
    /// the account.
    package let salt: UInt64

    /// Validates the settings. The algorithm, length and period of Steam, Yandex and mOTP are fixed, whatever
    /// is given.
    package init(
        key: Secret, scheme: Scheme = .totp, algorithm: Algorithm = .sha1, digits: Int = 6, period: Int = 30,
        pin: Secret? = nil
    ) throws(Failure) {
        self.key = scheme == .yandex ? try Self.yandexKey(key) : key
        self.pin = scheme.hasPIN ? pin : nil
        self.scheme = scheme
        let settings: (algorithm: Algorithm, digits: Int, period: Int) =
            switch scheme {
            case .totp: (algorithm, digits, period)
            case .hotp: (algorithm, digits, 30)
            case .steam: (.sha1, 5, 30)
            case .yandex: (.sha256, 8, 30)
            case .motp: (.sha1, 6, 10)
            }
        self.algorithm = settings.algorithm
        self.digits = settings.digits
        self.period = settings.period
        guard key.count > 0 else { throw Failure(.emptyKey) }
        guard (5...10).contains(self.digits) else { throw Failure(.badDigits, ["digits": String(digits)]) }
        guard (1...Int(Int32.max)).contains(self.period) else {
            throw Failure(.badPeriod, ["longest": Int(Int32.max), "period": String(period)])
        }
        // The collection stores fingerprints, so this message must never change.
        let message = "checkem \(scheme.rawValue) \(self.digits) \(self.period)"
        let tag = try HMAC(self.algorithm, key: self.key).tag(of: Array(message.utf8))
        fingerprint = tag.leadingWord
        salt = tag.dropFirst(8).leadingWord
    }

    package var algorithmName: String { scheme == .motp ? "MD5" : algorithm.rawValue }

    /// The code of a time step or of a HOTP counter.
    package func code(step: UInt64) throws(Failure) -> String {
        switch scheme {
        case .yandex: try yandexCode(step: step)
        case .motp: try motpCode(step: step)
        case .totp, .hotp, .steam: code(truncated: try HMAC(algorithm, key: key).truncated(counter: step))
        }
    }

    package func code(truncated value: UInt32) -> String {
        guard scheme == .steam else { return String(value.padded(to: digits).suffix(digits)) }
        let alphabet = Array("23456789BCDFGHJKMNPQRTVWXY")
        return String(sequence(first: Int(value)) { $0 / 26 }.prefix(digits).map { alphabet[$0 % 26] })
    }
}
