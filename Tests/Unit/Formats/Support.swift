import Formats
import TestSupport
import Testing
import Wording

let key = "MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"
let uri = "otpauth://totp/Acme:ada?secret=\(key)"
let ada = "Acme|ada|975828"

extension ImportedAccounts {
    init(file text: String, password: String? = nil) throws(Unreadable) {
        try self.init(file: Array(text.utf8), password: password)
    }

    var reasons: [String] { skipped.map { "\($0.location): \($0.failure.message)" } }
}

extension InventedExport {
    /// Returns the export's text with `old` replaced. The test fails if `old` is not there.
    func replacing(_ old: String, with new: String) throws -> String {
        try #require(text().contains(old))
        return try text().replacing(old, with: new)
    }
}

func refusal(of bytes: some Sequence<UInt8>, password: String? = nil) throws -> Unreadable {
    try #require(throws: Unreadable.self) { try ImportedAccounts(file: Array(bytes), password: password) }
}
