import Accounts
import Formats
import Foundation
import Platform
import Support
import TestSupport
import Testing
import Vault
import Wording

@Test(
    "Any editor's way of saving gives the same accounts",
    arguments: InventedExport.all.filter { !$0.isEncrypted })
func savedAgain(export: InventedExport) throws {
    let text = try export.text()
    let windows = text.replacing("\n", with: "\r\n")
    let forms: [(String, String.Encoding)] = [
        ("\u{FEFF}" + windows, .utf8), ("\u{FEFF}" + windows, .utf16LittleEndian),
        ("\u{FEFF}" + text, .utf16BigEndian), (text.replacing("\n", with: "\r"), .utf8),
        ("\n# from my phone, 2 copies\n\n" + text + "\n \n// the end\n", .utf8),
    ]
    let folder = try Scratch()
    for (form, encoding) in forms {
        try #require(form.data(using: encoding)).write(to: URL(filePath: folder["saved"]))
        let backup = try ImportedAccounts(file: Files.readSaved(folder["saved"], limit: Limits.importBytes))
        #expect(try backup.summaries == export.summaries, "\(encoding)")
        #expect(backup.skipped.isEmpty, "\(encoding)")
    }
}

@Test(
    "A table from a spreadsheet gives the same account",
    arguments: [
        "sep=;\nTitle;Username;TOTP\nAcme;ada;\(key)",
        "My passwords,,\n,,\nNAME , Login Username , LOGIN_TOTP\n,,\n Acme , \"ada\" , \(key) \n,,\nBank",
        "totp\tusername\ttitle\n\(key)\tada\tAcme\ntotp\tusername\ttitle\n",
        "name,login_password,login_totp\nAcme, Inc,AAAABBBBCCCCDDDD,\(uri)",
        "name,login_totp\nAcme,\(uri),Acme,30,6",
    ])
func spreadsheets(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(try backup.summaries == [ada])
    #expect(backup.skipped.isEmpty)
}

private let long = uri + "&algorithm=SHA512&digits=8&period=60"

@Test(
    "A pasted URI keeps every parameter, whatever came along",
    arguments: [
        "  \"\(long)\"  ", "'\(long)',", "“\(long)”", "<\(long)>", "- `\(long)`", "[Acme](\(long)) is mine",
        "\u{FEFF}URI: \(long)\u{200B}\r\n", "<a href=\"\(long.replacing("&", with: "&amp;"))\">Add</a>",
        long.replacing("&", with: "&#38;"), long.replacing("&", with: "&AMP;amp;"),
        long.replacing("&", with: " & ").replacing("=", with: " = "),
        "1;\(long.replacing("&", with: "&amp;"));x",
        long.replacing("&", with: "\\u0026").replacing("/", with: "\\/"), "Acme\t\(long)\twork",
        long + " # work",
        long.replacing("GAYD", with: "GA\nYD").replacing("&period", with: "&per\niod"),
        long.replacing("&", with: "\n&"), long.replacing("&", with: "&\n"), "QR-Code:" + long,
        "Scan \(long).",
    ])
func pasted(text: String) throws {
    let backup = try ImportedAccounts(text: text)
    #expect(try backup.summaries == ["Acme|ada|39862141"])
    #expect(backup.skipped.isEmpty)
}

@Test(
    "A remark after the key is no part of it",
    arguments: [
        uri + " - old phone", uri + ", from 2019.", uri + ".", uri + "==== (Work)",
        "[Acme](\(uri))",
    ])
func remarks(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(try backup.summaries == [ada])
    #expect(backup.skipped.isEmpty)
}

@Test("A wrapped key is joined where a parameter follows it, and a heading under a key is no part of that")
func wrappedKey() throws {
    #expect(try ImportedAccounts(text: uri.replacing("AMBR", with: "\nAMBR&digits=6")).summaries == [ada])
    #expect(try ImportedAccounts(text: uri + "\nWorkAccountsFromHere").summaries == [ada])
}

@Test(
    "Lists take any shape",
    arguments: [
        "\(uri),\(uri)", "\(uri) \(uri)", "[\"\(uri)\", \"\(uri)\"]", "[\n  \"\(uri)\",\n  \"\(uri)\"\n]",
        "[work]\n\(uri)\n---\n\(uri)", "My accounts\n1. \(uri)\n2. \(uri)",
        "```\n\(uri)\n\u{FEFF}\(uri)\n```",
    ])
func lists(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(try backup.summaries == [ada, ada])
    #expect(backup.isComplete)
}

@Test("A key on a line of its own is never passed over as a heading")
func strayKey() throws {
    let backup = try ImportedAccounts(file: "mnug ky3l mvws 25df\n\(uri)")
    #expect(backup.reasons == ["line 1: this looks like a key without an account's name"])
    #expect(!backup.isComplete)
}

@Test("A transfer survives a scanner app's escaping")
func escapedTransfer() throws {
    // One account, "x", whose key makes the base64 hold a plus.
    for data in ["CggKA+++/xIBeA==", "CggKA%2B%2B%2B%2FxIBeA%3D%3D", "CggKA   /xIBeA", "CggKA%252B--_xIBeA"] {
        let accounts = try ImportedAccounts(text: "otpauth-migration://offline?data=" + data).accounts
        #expect(accounts.map { [$0.name, $0.credential.key.base32] } == [["x", "567P6"]])
    }
}

@Test(
    "Text that is no account says what it is, without repeating it",
    arguments: [
        ("https://example.org/hunter2", "this is a web link, not an account"),
        ("WIFI:S:home;P:hunter2;;", "this is a Wi-Fi network's login, not an account"),
        ("FIDO:/1234", "this is a passkey sign-in, not an account"),
        (
            "phonefactor://activate_account?code=1",
            "this is a Microsoft Authenticator push enrolment, which holds no key"
        ),
        ("otpauth://totp/hunter2", "the URI has no secret"), (" \n", "there is no text"),
        (key, "this looks like a key without an account's name"),
        ("my password is hunter2", "this is plain text, not an otpauth:// URI"),
    ])
func noAccount(text: String, message: String) {
    #expect(#expect(throws: Failure.self) { try ImportedAccounts(text: text) }?.message == message)
}

@Test("Every code in a picture is tried")
func scanned() throws {
    let backup = try ImportedAccounts(scanned: ["https://example.org", uri, "otpauth://totp/x"])
    #expect(try backup.summaries == [ada])
    #expect(backup.reasons == ["QR code 2: the URI has no secret"])
    let failure = #expect(throws: Failure.self) { try ImportedAccounts(scanned: ["tel:1"]) }
    #expect(failure?.message == "the QR code: this is a phone number, not an account")
}

@Test("Text that is mostly not ASCII is not taken for an encrypted file")
func foreignText() throws {
    let backup = try ImportedAccounts(file: "otpauth://totp/Яндекс東京銀行:δοκιμή한국?secret=\(key)")
    #expect(try backup.summaries == ["Яндекс東京銀行|δοκιμή한국|975828"])
}

@Test("Loosely typed JSON is read, and what is no entry does not end the list")
func looseJSON() throws {
    let entry =
        #"{"secret": "\#(key)", "issuer": "Acme", "label": 7, "digits": "6", "period": 30.0, "type": ""}"#
    let backup = try ImportedAccounts(file: #"{"elements": [null, 4, \#(entry),]}"#)
    #expect(try backup.summaries == ["Acme|7|975828"])
    #expect(backup.reasons == ["entry 1: it is not a JSON object", "entry 2: it is not a JSON object"])
}

@Test("A typed key that is likely a slip is doubted, and a code is refused")
func typedKeys() throws {
    for slip in ["my password", "JBSW Y3DP EHPK 3PX", "secret JBSWY3DPEHPK3PXP"] {
        #expect(try TypedKey(slip).warning != nil)
    }
    for good in [key, "jbsw-y3dp-ehpk-3pxp", key.prefix(26) + "======"] {
        #expect(try TypedKey(good).warning == nil)
    }
    for code in ["234567", "123 456"] {
        #expect(#expect(throws: Failure.self) { try TypedKey(code) }?.message.contains("like a code") == true)
    }
}
