import Support

package enum Scheme: String, CaseIterable, Codable, Sendable {
    case totp, hotp, steam, yandex, motp

    package var hasPIN: Bool { self == .yandex || self == .motp }
}

/// What an account's codes look like and how long they last. None of it is secret.
package protocol CodeFormat {
    var scheme: Scheme { get }
    var algorithmName: String { get }
    var digits: Int { get }
    /// How long a code lasts, in seconds. HOTP does not use it, and always has 30.
    var period: Int { get }
    /// A number that identifies the key without revealing anything about it.
    var fingerprint: UInt64 { get }
}

extension CodeFormat {
    /// The format in words: "TOTP (SHA1, 6 digits, 30 s)", or "Steam".
    package var settingsSummary: Message {
        switch scheme {
        case .totp:
            Message(
                "TOTP ({algorithm}, {digits} digits, {period} s)",
                ["algorithm": algorithmName, "digits": digits, "period": String(period)])
        case .hotp:
            Message("HOTP ({algorithm}, {digits} digits)", ["algorithm": algorithmName, "digits": digits])
        case .steam: "Steam"
        case .yandex: "Yandex"
        case .motp: "mOTP"
        }
    }

    /// Whether its codes can be GETs, which need a clock and six decimal digits.
    package var canHaveGets: Bool { scheme == .totp && digits >= 6 }

    /// The Unix seconds during which the code of `time` is valid.
    package func window(at time: Int) -> Range<Int> {
        let start = Int(step(at: time)) * period
        return start..<start + period
    }

    package func step(at time: Int) -> UInt64 { UInt64(max(time, 0) / period) }
}
