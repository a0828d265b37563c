import Accounts
import Crypto
import Support

/// Says what something is when it is no account and no backup. It never repeats the thing, which
/// could be a password.
enum UnsupportedInput {
    static let unknown = Unreadable(.unknownFormat, Failure(unknownFormat, remedy: .listFormats))
    private static let unknownFormat = "the format is not one that checkem knows"

    private static let rootedPhone =
        "use the app's own export or transfer; failing that, Aegis reads many apps' files, and checkem reads its export"

    private static func it(is what: String, hint: String? = nil, remedy: Remedy? = nil) -> Unreadable {
        Unreadable(.unknownFormat, Failure("\(unknownFormat): it is \(what)", hint: hint, remedy: remedy))
    }

    static func file(_ bytes: [UInt8]) -> Unreadable? {
        let unpack = "unpack it, and import the export inside"
        let keePass = "open it in KeePassXC or KeePass, export it as XML, and import that"
        let signatures: [(start: [UInt8], refusal: Unreadable)] = [
            ([0x50, 0x4B, 3, 4], it(is: "a zip archive inside another", hint: unpack)),
            ([0x1F, 0x8B, 8], it(is: "a gzip archive", hint: unpack)),
            ([0x37, 0x7A, 0xBC, 0xAF], it(is: "a 7z archive", hint: unpack)),
            ([0xFD, 0x37, 0x7A, 0x58], it(is: "an xz archive", hint: unpack)),
            ([0x03, 0xD9, 0xA2, 0x9A], it(is: "a KeePass database (KDBX)", hint: keePass)),
            ([0xAC, 0xED, 0, 5], it(is: "a Java object, but not FreeOTP's backup", hint: rootedPhone)),
            ([0xD0, 0xCF, 0x11, 0xE0], spreadsheet),
            (Array("%PDF-".utf8), it(is: "a PDF document", remedy: .scanScreen)),
            (Array("{\\rtf".utf8), it(is: "a rich text document", hint: "save it as plain text")),
            (Array("SQLite format".utf8), it(is: "an app's own SQLite database", hint: rootedPhone)),
            (Array("ANDROID BACKUP".utf8), it(is: "an Android backup", hint: rootedPhone)),
            (Array("-----BEGIN PGP".utf8), it(is: "encrypted with OpenPGP", remedy: .decryptOpenPGP)),
        ]
        return signatures.first { bytes.starts(with: $0.start) }?.refusal
    }

    private static let spreadsheet = it(
        is: "a spreadsheet or a document", hint: "save it as CSV or plain text")

    /// By the names of the files in it.
    static func archive(holding names: [String]) -> Unreadable? {
        if names.contains("[Content_Types].xml") || names.contains("mimetype") { return spreadsheet }
        if names.contains("pack.json") { return it(is: "an Aegis icon pack", remedy: .importIconPack) }
        guard names.contains("data.pgp") else { return nil }
        return it(
            is: "a Proton Pass export that is encrypted with OpenPGP",
            hint: "export again as a zip without PGP, or unpack it and decrypt data.pgp")
    }

    static func xml(_ root: XMLElement) -> Unreadable {
        guard root.name == "map" else { return it(is: "XML, but not KeePass's", remedy: .listFormats) }
        return it(is: "an Android app's own settings", hint: rootedPhone)
    }

    /// For text that has no URI.
    static func document(_ text: String) -> Unreadable {
        let head = text.prefix(1024).lowercased()
        guard head.contains("<html") || head.contains("<!doctype html") else { return unknown }
        return it(
            is: "a web page, such as an app's HTML export",
            hint: "export again as JSON or text, or open the page and import screenshots of its QR codes")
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
