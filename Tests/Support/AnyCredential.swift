import Accounts
import Crypto
import Names

extension SeededRandom {
    /// Of any type, with any settings.
    package mutating func anyCredential() throws -> Credential {
        let scheme = pick(Scheme.allCases)
        let key =
            switch scheme {
            case .yandex: bytes(16)
            case .motp:
                Array((pick(["e3152afe", "E3152AFE", "no hex+&"]) + "\(int(100_000...999_999))").utf8)
            case .totp, .hotp, .steam: bytes(int(1...70))
            }
        return try Credential(
            key: Secret(key), scheme: scheme, algorithm: pick(Algorithm.allCases), digits: int(5...10),
            period: int(1...99), pin: Secret("0\(int(100...999))".utf8))
    }
}
