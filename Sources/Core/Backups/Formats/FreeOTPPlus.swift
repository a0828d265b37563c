import Crypto
import OTP
import Support

enum FreeOTPPlus: JSONFormat {
    static let app = "FreeOTP+"

    static func recognises(_ root: Fields) -> Bool { root.has("tokens") }

    static func read(_ root: Fields, into builder: inout BackupBuilder) throws {
        try builder.add(root.list("tokens"), titles: ["issuerExt", "label"]) { token in
            // Java's bytes are signed.
            guard let bytes: [Int16] = token.value("secret"), bytes.allSatisfy({ $0 >= -128 && $0 <= 255 })
            else {
                throw Failure("\"secret\" is not a list of bytes")
            }
            let issuer = try token.text("issuerExt") ?? token.text("issuerInt")
            var scheme = try token.scheme("type")
            if scheme == .totp { scheme = .guessed(issuer: issuer, digits: try token.number("digits")) }
            let key = Secret(bytes.lazy.map { UInt8(truncatingIfNeeded: $0) })
            // The app stores one less than the enrolling URI said, so an unused account holds -1.
            return try Account(
                credential: token.credential(scheme, key: key, algorithm: "algo"), issuer: issuer ?? "",
                name: token.text("label") ?? "",
                counter: token.value("counter") == -1 ? 0 : token.counter(for: scheme))
        }
    }
}
