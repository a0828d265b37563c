import Accounts
import Icons
import Names
import Testing

@Test(arguments: [
    ("login.acme.co.uk", ["Imported", "Sibling", "Acme", "Bank"]),
    ("www.acme.co.uk", ["Sibling", "Imported", "Acme", "Bank"]),
    ("acme.co.uk.evil.example", ["Bank", "Acme", "Sibling", "Imported"]),
])
func theLikelyAccountsComeFirst(site: String, issuers: [String]) throws {
    let accounts = try [
        ("Bank", ""), ("Acme", ""), ("Sibling", "&checkem-site=mail.acme.co.uk"),
        ("Imported", "&checkem-suggested-site=login.acme.co.uk"),
    ].map { try Account(uri: "otpauth://totp/\($0):ada?secret=GEZDGNBVGY3TQOJQ\($1)") }
    #expect(try accounts.likeliestFirst(for: Origin(site)).map(\.issuer) == issuers)
}

@Test(arguments: [
    ("", "acme.xyz", false), ("&checkem-site=acme.com", "login.acme.com", true),
    ("&checkem-suggested-site=acme.com", "login.acme.com", false),
    ("&checkem-suggested-site=acme.com", "acme.xyz", true),
])
func anAccountOfAnotherSiteIsWarnedOf(details: String, site: String, isWarnedOf: Bool) throws {
    let account = try Account(uri: "otpauth://totp/Acme?secret=GEZDGNBVGY3TQOJQ\(details)")
    #expect(try account.info.isForOtherSite(than: Origin(site)) == isWarnedOf)
}
