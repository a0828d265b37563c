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
