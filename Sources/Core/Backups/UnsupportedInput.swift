import Crypto
import OTP
import Support

/// Says what something is when it is no account and no backup. It never repeats the thing, which
/// could be a password.
enum UnsupportedInput {
    static let unknown = Unreadable(.unknownFormat, Failure(unknownFormat, remedy: .listFormats))
    private static let unknownFormat = "the format is not one that checkem knows"

    static func file(_ bytes: [UInt8]) -> Unreadable? {
        func it(is what: String, hint: String? = nil, remedy: Remedy? = nil) -> Failure {
            Failure("\(unknownFormat): it is \(what)", hint: hint, remedy: remedy)
        }
        let unpack = "unpack it, and import the file inside"
        let signatures: [(start: [UInt8], failure: Failure)] = [
            (
                [0x50, 0x4B, 3, 4],
                it(is: "a zip archive or a spreadsheet", hint: unpack + ", or save the sheet as CSV")
            ),
            ([0x1F, 0x8B, 8], it(is: "a gzip archive", hint: unpack)),
            ([0x37, 0x7A, 0xBC, 0xAF], it(is: "a 7z archive", hint: unpack)),
            ([0xFD, 0x37, 0x7A, 0x58], it(is: "an xz archive", hint: unpack)),
            (
                [0x03, 0xD9, 0xA2, 0x9A],
                it(is: "a KeePass database", hint: "in KeePassXC, export it as a CSV file")
            ),
            (
                [0xAC, 0xED, 0, 5],
                it(is: "a Java object, such as FreeOTP's backup", hint: "FreeOTP+ exports what checkem reads")
            ),
            (Array("%PDF-".utf8), it(is: "a PDF document", remedy: .scanScreen)),
            (Array("{\\rtf".utf8), it(is: "a rich text document", hint: "save it as plain text")),
            (Array("SQLite format".utf8), it(is: "an app's own database", hint: "use the app's export")),
            (Array("-----BEGIN PGP".utf8), it(is: "encrypted with OpenPGP", remedy: .decryptOpenPGP)),
        ]
        return signatures.first { bytes.starts(with: $0.start) }.map {
            Unreadable(.unknownFormat, $0.failure)
        }
    }

    static func text(_ text: String) -> Failure {
        let setUpCode = "use the QR code or the key on the site's two-factor set-up page"
        let kinds: [(starts: [String], what: String)] = [
            (["http://", "https://", "www."], "a web link"), (["wifi:"], "a Wi-Fi network's login"),
            (["begin:vcard", "mecard:"], "a contact card"),
            (["begin:vevent", "begin:vcal"], "a calendar event"),
            (["mailto:", "matmsg:"], "an e-mail address"), (["tel:", "sms:", "smsto:"], "a phone number"),
            (["geo:"], "a place on a map"), (["fido:"], "a passkey sign-in"),
            (["duo://"], "a Duo push enrolment"), (["oktaverify:"], "an Okta Verify enrolment"),
            (["authy://"], "an Authy enrolment"),
        ]
        if text.isEmpty { return Failure("there is no text") }
        if let kind = kinds.first(where: { $0.starts.contains(where: text.utf8.starts(withAnyCase:)) }) {
            return Failure("this is \(kind.what), not an account", hint: setUpCode)
        }
        if looksLikeKey(text) {
            return Failure(
                "this looks like a key without an account's name",
                remedy: .nameBareKey)
        }
        return Failure("this is plain text, not an otpauth:// URI", hint: setUpCode)
    }

    /// Base32 of a real key's length, unbroken or in even groups.
    static func looksLikeKey(_ text: String) -> Bool {
        guard text.utf8.count <= 1024, let key = try? Secret(base32: text.utf8) else { return false }
        let groups = text.split { $0.isWhitespace || $0 == "-" }.dropLast().map(\.count)
        return key.count >= 10 && Set(groups).count <= 1
    }
}
