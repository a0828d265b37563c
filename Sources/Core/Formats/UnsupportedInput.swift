import Accounts
import Crypto
import Support

/// Says what something is when it is no account and no backup. It never repeats the thing, which
/// could be a password.
enum UnsupportedInput {
    static let unknown = Unreadable(.unknownFormat, .badInput(unknownFormat, remedy: .listFormats))
    private static let unknownFormat: Message = "the format is not one that checkem knows"

    private static let rootedPhone: Message =
        "use the app's own export or transfer; failing that, Aegis reads many apps' files, and checkem reads its export"

    private static func refusal(_ what: Message, hint: Message? = nil, remedy: Remedy? = nil) -> Unreadable {
        Unreadable(.unknownFormat, .badInput(what, hint: hint, remedy: remedy).at(saying: unknownFormat))
    }

    static func file(_ bytes: [UInt8]) -> Unreadable? {
        let unpack: Message = "unpack it, and import the export inside"
        let keePass: Message = "open it in KeePassXC or KeePass, export it as XML, and import that"
        let signatures: [(start: [UInt8], refusal: Unreadable)] = [
            ([0x50, 0x4B, 3, 4], refusal("it is a zip archive inside another", hint: unpack)),
            ([0x1F, 0x8B, 8], refusal("it is a gzip archive", hint: unpack)),
            ([0x37, 0x7A, 0xBC, 0xAF], refusal("it is a 7z archive", hint: unpack)),
            ([0xFD, 0x37, 0x7A, 0x58], refusal("it is an xz archive", hint: unpack)),
            ([0x03, 0xD9, 0xA2, 0x9A], refusal("it is a KeePass database (KDBX)", hint: keePass)),
            (
                [0xAC, 0xED, 0, 5],
                refusal("it is a Java object, but not FreeOTP's backup", hint: rootedPhone)
            ),
            ([0xD0, 0xCF, 0x11, 0xE0], spreadsheet),
            (Array("%PDF-".utf8), refusal("it is a PDF document", remedy: .scanScreen)),
            (Array("{\\rtf".utf8), refusal("it is a rich text document", hint: "save it as plain text")),
            (Array("SQLite format".utf8), refusal("it is an app's own SQLite database", hint: rootedPhone)),
            (Array("ANDROID BACKUP".utf8), refusal("it is an Android backup", hint: rootedPhone)),
            (Array("-----BEGIN PGP".utf8), refusal("it is encrypted with OpenPGP", remedy: .decryptOpenPGP)),
        ]
        return signatures.first { bytes.starts(with: $0.start) }?.refusal
    }

    private static let spreadsheet = refusal(
        "it is a spreadsheet or a document", hint: "save it as CSV or plain text")

    /// Recognises an unsupported archive by the names of the files in it.
    static func archive(holding names: [String]) -> Unreadable? {
        if names.contains("[Content_Types].xml") || names.contains("mimetype") { return spreadsheet }
        if names.contains("pack.json") { return refusal("it is an Aegis icon pack", remedy: .importIconPack) }
        guard names.contains("data.pgp") else { return nil }
        return refusal(
            "it is a Proton Pass export that is encrypted with OpenPGP",
            hint: "export again as a zip without PGP, or unpack it and decrypt data.pgp")
    }

    static func xml(_ root: XMLElement) -> Unreadable {
        guard root.name == "map" else { return refusal("it is XML, but not KeePass's", remedy: .listFormats) }
        return refusal("it is an Android app's own settings", hint: rootedPhone)
    }

    /// The refusal for a text file that has no URI.
    static func document(_ text: String) -> Unreadable {
        let head = text.prefix(1024).lowercased()
        guard head.contains("<html") || head.contains("<!doctype html") else { return unknown }
        return refusal(
            "it is a web page, such as an app's HTML export",
            hint: "export again as JSON or text, or open the page and import screenshots of its QR codes")
    }

    static func text(_ text: String) -> Failure {
        let setUpCode: Message = "use the QR code or the key on the site's two-factor set-up page"
        let kinds: [(starts: [String], wording: Message)] = [
            (["http://", "https://", "www."], "this is a web link, not an account"),
            (["wifi:"], "this is a Wi-Fi network's login, not an account"),
            (["begin:vcard", "mecard:"], "this is a contact card, not an account"),
            (["begin:vevent", "begin:vcal"], "this is a calendar event, not an account"),
            (["mailto:", "matmsg:"], "this is an e-mail address, not an account"),
            (["tel:", "sms:", "smsto:"], "this is a phone number, not an account"),
            (["geo:"], "this is a place on a map, not an account"),
            (["fido:"], "this is a passkey sign-in, not an account"),
            (["duo://"], "this is a Duo push enrolment, not an account"),
            (["oktaverify:"], "this is an Okta Verify enrolment, not an account"),
            (["authy://"], "this is an Authy enrolment, not an account"),
        ]
        if text.isEmpty { return .badInput("there is no text") }
        if let kind = kinds.first(where: { $0.starts.contains(where: text.utf8.starts(withAnyCase:)) }) {
            return .badInput(kind.wording, hint: setUpCode)
        }
        if looksLikeKey(text) {
            return .badInput(
                "this looks like a key without an account's name",
                remedy: .nameBareKey)
        }
        return .badInput("this is plain text, not an otpauth:// URI", hint: setUpCode)
    }

    /// Whether the text is base32 of a real key's length, unbroken or in even groups.
    static func looksLikeKey(_ text: String) -> Bool {
        guard text.utf8.count <= 1024, let key = try? Secret(base32: text.utf8) else { return false }
        let groups = text.withoutLayoutMarks.split { $0.isWhitespace || $0 == "-" }.dropLast().map(\.count)
        let isWrappedKey = text.contains(where: \.isNewline) && KeyShape.isWhole(text)
        return key.count >= 10 && Set(groups).count <= 1 || isWrappedKey
    }
}
