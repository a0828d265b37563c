import Accounts
import Crypto
import Formats
import Import
import Support
import TestSupport
import Testing

private let invisibles = [
    "\u{AD}", "\u{200B}", "\u{200C}", "\u{200D}", "\u{200E}", "\u{202A}", "\u{2060}", "\u{2068}", "\u{FE0F}",
    "\u{FEFF}", "\u{61C}",
]
/// RFC 6238's SHA-1 key, and its SHA-256 key.
private let rfcKeys = [
    ("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "12345678901234567890"),
    ("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQGEZA", "12345678901234567890123456789012"),
]

private func wrapped(_ text: String, at width: Int, with ending: String) -> String {
    stride(from: 0, to: text.count, by: width).map { text.dropFirst($0).prefix(width) }.joined(
        separator: ending)
}

private func pastedKey(_ text: String) throws -> Secret? {
    guard case .bareKey(let key) = try AddedText(pasted: text) else { return nil }
    return try KeyForm(key: key).key.secret
}

@Test("A key is the same key however it is wrapped", arguments: rfcKeys, ["\n", "\r\n", " \n  ", "\u{2028}"])
func wrappedKeys(key: (text: String, bytes: String), ending: String) throws {
    // At 26 the longer key is two whole ones.
    for width in (4..<key.text.count).filter({ $0 != 26 || key.text.count != 52 }) {
        for spelling in [key.text, wrapped(key.text.lowercased(), at: 4, with: " ")] {
            let text = wrapped(
                spelling, at: spelling == key.text ? width : width / 4 * 5 + width % 4, with: ending)
            #expect(try pastedKey(text) == Secret(key.bytes.utf8), "\(text)")
        }
    }
}

@Test("A link is the same link however it is wrapped", arguments: 28..<70)
func wrappedLinks(width: Int) throws {
    let (text, bytes) = rfcKeys[1]
    let link = wrapped("otpauth://totp/A?secret=\(text)&issuer=A", at: width, with: "\n")
    #expect(try ImportedAccounts(text: link).accounts.map(\.credential.key) == [Secret(bytes.utf8)])
}

@Test("Whole keys on lines of their own are not joined", arguments: [[0, 0], [0, 1], [1, 1], [0, 0, 0]])
func severalKeys(lines: [Int]) {
    #expect(throws: Failure(.severalBareKeys)) {
        try TypedKey(lines.map { rfcKeys[$0].0 }.joined(separator: "\r\n"))
    }
}

@Test("An invisible character changes no key, on any way in", arguments: invisibles)
func invisibleCharacters(mark: String) throws {
    let (text, bytes) = rfcKeys[0]
    let key = mark + wrapped(text, at: 7, with: mark) + mark
    #expect(try pastedKey(key) == Secret(bytes.utf8))
    #expect(try TypedKey(key).warning == nil)
    #expect(try TypedKey("MTIzNDU2Nzg5\(mark)MDEyMzQ1Njc4OTA=", for: .steam).secret == Secret(bytes.utf8))
    #expect(try TypedKey("e315\(mark)2afe", for: .motp).secret == Secret("e3152afe".utf8))
    let files = [
        "otpauth://totp/A?secret=\(key)", "otpauth://totp/A?secret=\(key.percentEncoded)&digits=6",
        "name,totp\nA,\(key)",
        #"[{"label": "A", "secret": "\#(key)"}]"#,
    ]
    for file in files {
        let found = try ImportedAccounts(file: file)
        #expect(found.accounts.map(\.credential.key) == [Secret(bytes.utf8)], "\(file)")
        #expect(found.warnings + found.skipped.map(\.location) == [], "\(file)")
    }
}

@Test(
    "A placeholder is no name, and the label decides what a plus is",
    arguments: [
        ("otpauth://totp/KeePassXC:none?secret=KEY&issuer=KeePassXC", "", ""),
        ("otpauth://totp/Acme:none?secret=KEY&issuer=Acme", "Acme", ""),
        (
            "Group,Title,Username,TOTP\nRoot,,ada,otpauth://totp/KeePassXC:none?secret=KEY&issuer=KeePassXC",
            "", "ada"
        ),
        (
            "Group,Title,Username,TOTP\nRoot,Acme,,otpauth://totp/KeePassXC:none?secret=KEY&issuer=KeePassXC",
            "Acme", ""
        ),
        (
            #"{"encrypted": false, "items": [{"name": "--", "login": {"username": "ada", "totp": "KEY"}}]}"#,
            "", "ada"
        ),
        ("name,login_username,login_totp\n--,ada,KEY", "", "ada"),
        ("otpauth://totp/KeePassXC:none?secret=KEY&checkem-added=1", "KeePassXC", "none"),
        ("otpauth://totp/Disney+:ada?secret=KEY&issuer=Disney+", "Disney+", "ada"),
        ("otpauth://totp/A+B%20Bank:ada?secret=KEY&issuer=A+B+Bank", "A+B Bank", "ada"),
        ("otpauth://totp/+Plus:ada?secret=KEY&issuer=+Plus", "+Plus", "ada"),
        ("otpauth://totp/C%2B%2B:Forum:ada?secret=KEY&issuer=C++:Forum", "C++:Forum", "ada"),
        ("otpauth://totp/Big%20Bank:ada+1?secret=KEY&issuer=Big%2BBank", "Big Bank", "ada+1"),
        ("otpauth://totp/ada?secret=KEY&issuer=Big+Bank", "Big Bank", "ada"),
    ])
func names(text: String, issuer: String, name: String) throws {
    let accounts = try ImportedAccounts(file: text.replacing("KEY", with: rfcKeys[0].0)).accounts
    #expect(accounts.map { [$0.issuer, $0.fullName] } == [[issuer, name]])
}

@Test(
    "A HOTP counter means what its app means by it",
    arguments: [
        ("otpauth://hotp/A?secret=KEY&counter=7", 7),
        (#"[{"label": "A", "secret": "KEY", "type": "HOTP", "counter": 7}]"#, 8),
        (#"{"elements": [{"label": "A", "secret": "KEY", "type": "HOTP", "counter": 7}]}"#, 8),
        (#"{"1": {"secret": "KEY", "index": 0, "type": "hotp", "counter": 7}}"#, 7),
        // A transfer of one record: a key of ten bytes, type 1 and counter 7.
        ("otpauth-migration://offline?data=ChAKCjEyMzQ1Njc4OTAwATgH", 8),
    ] as [(String, UInt64)])
func counterMeanings(text: String, next: UInt64) throws {
    #expect(
        try ImportedAccounts(file: text.replacing("KEY", with: rfcKeys[0].0)).accounts.map(\.counter) == [
            next
        ])
}

@Test(
    "A period of 0 is the usual one",
    arguments: [
        "otpauth://totp/A?secret=KEY&period=0", #"[{"label": "A", "secret": "KEY", "period": 0}]"#,
        #"{"id": "a", "items": [{"credentials": [{"type": "totp", "secret": "KEY", "period": 0}]}]}"#,
    ])
func periodZero(text: String) throws {
    #expect(
        try ImportedAccounts(file: text.replacing("KEY", with: rfcKeys[0].0)).accounts.map(
            \.credential.period) == [30])
}
