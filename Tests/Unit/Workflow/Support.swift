import Crypto

/// RFC 4226's key, whose first codes are 755224, 287082, 359152 and 969429.
let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

/// Each issuer has a key of its own.
func uri(_ issuer: String, name: String = "ada") -> String {
    "otpauth://totp/\(issuer):\(name)?secret=\(Secret(Array("key of \(issuer)".utf8)).base32)"
}

func hotp(counter: Int) -> String { "otpauth://hotp/Door:ada?secret=\(rfcKey)&counter=\(counter)" }
