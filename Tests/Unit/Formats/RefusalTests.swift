import Formats
import Support
import TestSupport
import Testing
import Wording

private let password = InventedExport.password

@Test(
    "An encrypted file asks for its password, and refuses another",
    arguments: InventedExport.all.filter(\.isEncrypted))
func passwords(export: InventedExport) throws {
    let canTell = ["aegis", "2fas", "bitwarden"].contains(where: export.description.hasPrefix)
    #expect(try refusal(of: export.bytes()).cause == .passwordNeeded)
    #expect(try refusal(of: export.bytes(), password: "").cause == .wrongPassword)
    #expect(
        try refusal(of: export.bytes(), password: "password").cause
            == (canTell ? .wrongPassword : .wrongPasswordOrDamaged))
}

@Test(
    "Changed data under the right password is damage",
    arguments: [
        ("aegis-encrypted.json", #""db": ""#), ("2fas-encrypted.2fas", #""servicesEncrypted": ""#),
        ("bitwarden-pbkdf2-encrypted.json", #""data": "2."#),
    ])
func damage(name: String, before: String) throws {
    var text = try InventedExport(name).text()
    let start = try #require(text.firstRange(of: before)).upperBound
    text.replaceSubrange(start...start, with: text[start] == "A" ? "B" : "A")
    let refusal = try refusal(of: text.utf8, password: password)
    #expect(refusal.cause == .damaged)
    #expect(
        refusal.failure.message.hasSuffix(
            "the password is right, but the encrypted data has been changed or cut"))
}

@Test(
    "A file that is no export says what it is",
    arguments: [
        ("", .unknownFormat, "is empty"), ("milk\neggs\n", .unknownFormat, "not one that checkem knows"),
        (#"{"name": "x"}"#, .unknownFormat, "not one that"), ("a,b\n1,2\n", .unknownFormat, "not one that"),
        (#"{"other": [{"url": "\#(uri)"}, {"key": "\#(key)"}]}"#, .unknownFormat, "not one that"),
        ("PK\u{3}\u{4}", .unknownFormat, "zip archive"),
        ("<!DOCTYPE html>\n<p>", .unknownFormat, "HTML export"),
        ("SQLite format 3", .unknownFormat, "SQLite database"),
        (#"{"authenticator_tokens": []}"#, .refused, "Authy"),
        (
            #"{"1": {"secret": "U2F", "index": 0, "encrypted": true}}"#, .refused,
            "extension's encrypted backup"
        ),
        ("%PDF-1.7", .unknownFormat, "PDF"),
        ("# mine\n\n" + #"{"tokens": [{"label"#, .damaged, "line 3: the JSON is cut short"),
        (#"{"tokens": 4}"#, .damaged, #"this FreeOTP+ export is damaged: "tokens" is not a list"#),
        ("AUTHENTICATORPRO1234", .damaged, "this Stratum export is damaged: it is cut short"),
        (#"{"encrypted": true, "items": []}"#, .refused, "restricted to its account"),
    ] as [(String, Unreadable.Cause, String)])
func unsupported(text: String, cause: Unreadable.Cause, words: String) throws {
    let refusal = try refusal(of: text.utf8)
    #expect(refusal.cause == cause)
    #expect(refusal.failure.message.contains(words))
}

@Test(
    "A costly key is refused before its password is asked for",
    arguments: [
        ("aegis-encrypted.json", #""n": 256"#, #""n": 4194304"#, "2 GiB"),
        ("aegis-encrypted.json", #""r": 4"#, #""r": 9223372036854775807"#, "2 GiB"),
        ("aegis-encrypted.json", #""p": 2"#, #""p": 20000"#, "far more work"),
        ("ente-encrypted.json", "65536", "2147483648", "2 GiB"),
        ("ente-encrypted.json", #""opsLimit": 2"#, #""opsLimit": 4000000000"#, "far more work"),
        ("bitwarden-pbkdf2-encrypted.json", ": 900", ": 10000001", "10,000,000 rounds"),
        (
            "bitwarden-argon2-encrypted.json", #""kdfMemory": 1"#, #""kdfMemory": 9223372036854775807"#,
            "2 GiB"
        ),
        ("bitwarden-argon2-encrypted.json", #""kdfParallelism": 3"#, #""kdfParallelism": 0"#, "impossible"),
        ("aegis-encrypted.json", #""n": 256"#, #""n": -256"#, "impossible"),
    ])
func costs(name: String, old: String, new: String, words: String) throws {
    let refusal = try refusal(of: InventedExport(name).replacing(old, with: new).utf8)
    #expect(!refusal.wantsPassword)
    #expect(refusal.failure.message.contains(words))
}

@Test("Ten thousand entries are read, and one more is refused")
func entryLimit() throws {
    let entries = String(repeating: #"{"secret":"AA"},"#, count: 9_999) + #"{"secret":"AA"}"#
    #expect(try ImportedAccounts(file: #"{"elements":[\#(entries)]}"#).accounts.count == 10_000)
    #expect(
        try refusal(of: #"{"elements":[\#(entries),{"secret":"AA"}]}"#.utf8).failure.message.contains(
            "10,000 accounts"))
}

@Test("Size and nesting have limits")
func sizeLimits() throws {
    #expect(try refusal(of: [UInt8](repeating: 0x20, count: 64 << 20 + 1)).failure.message.contains("64 MiB"))
    #expect(try refusal(of: String(repeating: "[", count: 513).utf8).failure.message.contains("512 levels"))
    #expect(
        try refusal(of: [UInt8](repeating: 0x0A, count: 3_000_001)).failure.message.contains(
            "3,000,000 lines"))
    #expect(
        try ImportedAccounts(file: uri + String(repeating: "A", count: 1 << 18)).reasons == [
            "line 1: the entry is larger than the limit of 64 KiB"
        ])
    let long = #"{"elements":[{"secret":"\#(key)","label":"\#(String(repeating: "x", count: 64 << 10))"}]}"#
    #expect(
        try ImportedAccounts(file: long).skipped.map(\.failure.message) == [
            "the entry is larger than the limit of 64 KiB"
        ])
}
