import Crypto
import Support

/// All that decides an account's codes, and so its identity: never its name or its HOTP counter.
package struct Credential: Hashable, Sendable {
    package enum Scheme: String, CaseIterable, Sendable {
        case totp, hotp, steam, yandex, motp

        package var hasPIN: Bool { self == .yandex || self == .motp }
    }

    /// An mOTP key is the very text that is hashed, which is usually hexadecimal.
    package let key: Secret
    package let pin: Secret?
    package let scheme: Scheme
    package let algorithm: Algorithm
    package let digits: Int
    /// In seconds. HOTP has no use for it, and always holds 30.
    package let period: Int
    /// Stands for the credential wherever the key may not go. Nothing can be learnt from it.
    package let fingerprint: UInt64
    /// The same, but never stored or shown, so that what is made from it cannot be traced to the account.
    package let salt: UInt64

    /// The algorithm, length and period of Steam, Yandex and mOTP are fixed, whatever is given.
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
        guard key.count > 0 else { throw Failure("the key is empty") }
        guard (5...10).contains(self.digits) else {
            throw Failure("a code has 5 to 10 digits, not \(digits)")
        }
        guard (1...Int(Int32.max)).contains(self.period) else {
            throw Failure("the period must be 1 to \(Int32.max.grouped) seconds, not \(period)")
        }
        // Stored with the collection, so this message must never change.
        let message = "checkem \(scheme.rawValue) \(self.digits) \(self.period)"
        let tag = try HMAC(self.algorithm, key: self.key).tag(of: Array(message.utf8))
        fingerprint = tag.leadingWord
        salt = tag.dropFirst(8).leadingWord
    }

    package var algorithmName: String { scheme == .motp ? "MD5" : algorithm.rawValue }

    /// "TOTP (SHA1, 6 digits, 30 s)", or "Steam".
    package var settings: String {
        switch scheme {
        case .totp: "TOTP (\(algorithmName), \(digits) digits, \(period) s)"
        case .hotp: "HOTP (\(algorithmName), \(digits) digits)"
        case .steam: "Steam"
        case .yandex: "Yandex"
        case .motp: "mOTP"
        }
    }

    /// GETs need a clock and six decimal digits.
    package var canHaveGets: Bool { scheme == .totp && digits >= 6 }

    /// The Unix seconds during which the code of `time` is valid.
    package func window(at time: Int) -> Range<Int> {
        let start = Int(step(at: time)) * period
        return start..<start + period
    }

    package func step(at time: Int) -> UInt64 { UInt64(max(time, 0) / period) }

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
