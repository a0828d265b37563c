import Accounts
import Testing

private let bare =
    "otpauth://totp/Acme:ada?secret=MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR&issuer=Acme&algorithm=SHA1&digits=6&period=30"
private let detailed =
    bare + "&data=R12345&checkem-alias=a&checkem-group=Work&checkem-group=R%26D&checkem-favourite=1"
    + "&checkem-note=%20a%2Bb%0A&checkem-added=1700000000&checkem-later=x"

@Test("Details are read from a URI and written back, with those of a later version")
func detailParameters() throws {
    let account = try Account(uri: detailed)
    #expect(account.details.alias == "a")
    #expect(account.details.groups == ["Work", "R&D"])
    #expect(account.details.isFavourite)
    #expect(account.details.note == " a+b\n")
    #expect(account.details.added == 1_700_000_000)
    #expect(account.storedURI == detailed)
}

@Test("A QR code has no detail and no other app's extras")
func qrURI() throws { #expect(try Account(uri: detailed).qrURI == bare) }

@Test("What is kept for long has neither our note nor another app's")
func withoutNote() throws {
    let kept = try Account(uri: detailed).withoutNote
    #expect(!kept.uri.contains("note"))
    #expect(!kept.uri.contains("R12345"))
    #expect(kept.details.groups == ["Work", "R&D"])
}

@Test("An icon's hash cannot name another file")
func iconPath() throws {
    #expect(try Account(uri: bare + "&checkem-icon=..%2F..%2Fx").details.icon == nil)
}

@Test(
    "A typed list of groups keeps a comma that one of them has",
    arguments: [
        ("Work, Acme, Inc., Home", ["Work", "Acme, Inc.", "Home"]), ("Acme, Home", ["Acme", "Home"]),
        ("", []),
    ])
func typedGroups(list: String, expected: [String]) throws {
    var details = Details()
    details.groups = ["Acme, Inc.", "Work"]
    var account = try Account(uri: "otpauth://totp/a?secret=JBSWY3DPEHPK3PXP")
    account.details = details
    #expect(account.info.groups(typed: list) == expected)
}
