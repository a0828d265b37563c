import Accounts
import Foundation
import Icons
import Platform
import TestSupport
import Testing

@Test(
    "A domain is guessed from the issuer",
    arguments: [
        ("GitHub", "github.com"), ("Proton Mail", "protonmail.com"), ("Acme (work)", "acme.com"),
        ("Login.gov", "login.gov"), ("https://id.example.org:8443/login?x=1", "id.example.org"),
        ("ada@example.org", "example.org"), ("Acme Inc.", "acmeinc.com"), ("../../etc", nil), ("", nil),
        ("銀行", nil), ("a&b=c.example", nil),
    ] as [(String, String?)])
func guessedDomain(issuer: String, domain: String?) {
    #expect(Site(issuer: issuer, name: "ada@private.example").domain == domain)
}

@Test(
    "An initial is the first letter or digit",
    arguments: [("acme", "A"), ("  (élan)", "É"), ("1Password", "1"), ("<&>", "<"), ("", "?"), ("銀行", "銀")])
func initial(text: String, letter: String) {
    #expect(Initial(of: text).letter == letter)
}

@Test("The user's file beats a fetched one")
func precedence() throws {
    let scratch = try Scratch()
    let locations = Locations(under: scratch.path)
    let account = try Account(uri: "otpauth://totp/Proton%20Mail:ada?secret=JBSWY3DPEHPK3PXP")
    let library = IconLibrary(locations)
    try scratch.write("config/icons/proton-mail.txt", "")
    #expect(try library.picture(of: account) == nil)
    try PictureFolder(locations).write([1], as: .fetched, of: account)
    #expect(try library.picture(of: account) == [1])
    try scratch.write("config/icons/Proton Mail.PNG", "2")
    #expect(try library.picture(of: account) == Array("2".utf8))
}

@Test(
    "An icon theme is asked for the name before the public suffix",
    arguments: [("acme.co.uk", "acme"), ("login.acme.com.au", "acme"), ("mail.example.org", "example")])
func themeName(issuer: String, expected: String) {
    #expect(Site(issuer: issuer, name: "").themeNames.last == expected)
}
