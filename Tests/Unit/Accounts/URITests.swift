import Accounts
import Support
import TestSupport
import Testing
import Wording

private let secret = "secret=MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"

@Test(
    "Labels split into issuer and name",
    arguments: [
        ("Acme:ada?", "Acme", "ada"),
        ("Acme%3A%20ada%40example.com?issuer=Acme&", "Acme", "ada@example.com"),
        (":ada?", "", "ada"),
        ("?issuer=null&", "", ""),
        ("Lab%3A%20East:ada?issuer=Lab%3A%20East&", "Lab: East", "ada"),
        ("Acme Cloud:ada+2fa #1?ISSUER=Acme+Cloud&amp;", "Acme Cloud", "ada+2fa #1"),
        ("100%:a%2540?", "100%", "a%40"),
    ])
func labels(head: String, issuer: String, name: String) throws {
    let account = try Account(uri: "OTPAUTH://TOTP/\(head)\(secret)")
    #expect([account.issuer, account.name] == [issuer, name])
    #expect(try account.code(at: 1_700_000_000) == "975828")
}

@Test(
    "Steam is guessed, but never against explicit digits",
    arguments: [
        ("otpauth://steam/x?\(secret)", "66V2H"),
        ("otpauth://totp/x?\(secret)&encoder=steam", "66V2H"),
        ("otpauth://totp/x?\(secret)&issuer=Steam", "66V2H"),
        ("steam://MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR", "66V2H"),
        ("otpauth://totp/x?\(secret)&issuer=Steam&digits=6", "975828"),
    ])
func steam(uri: String, code: String) throws {
    #expect(try Account(uri: uri).code(at: 1_700_000_000) == code)
}

@Test(
    "A bad URI is refused without repeating its key",
    arguments: [
        "otpauth://totp/x?\(secret)&digits=0", "otpauth://totp/x?\(secret)&period=0", "otpauth://totp/x",
        "otpauth://totp/x?\(secret)&algorithm=SHA1;\(secret)", "otpauth://hotp/x?\(secret)&counter=-1",
        "otpauth://\(secret)", "otpauth://totp/x?\(secret)&secret=MZXW6", "https://example.org/?\(secret)",
        "otpauth://totp/x?\(secret)&period=99999999999999999999", "",
    ])
func refusals(uri: String) {
    let failure = #expect(throws: Failure.self) { try Account(uri: uri) }
    #expect(failure?.message.uppercased().contains("MNUG") == false)
}

@Test("Unknown parameters and a differing label prefix are kept")
func keptParts() throws {
    let account = try Account(
        uri: "otpauth://totp/Contoso:ada?\(secret)&issuer=Microsoft&image=a%26b&order=7")
    #expect(account.title == "Microsoft (Contoso: ada)")
    let written =
        "otpauth://totp/Contoso:ada?\(secret)&issuer=Microsoft&algorithm=SHA1&digits=6&period=30&image=a%26b"
    #expect(account.uri == written)
    #expect(account.storedURI == written + "&order=7")
}

@Test("Any account survives its stored URI, whatever it is called")
func uriRoundTrip() throws {
    var random = SeededRandom(seed: 6238)
    let pieces = [
        "", "Steam", "null", ":", "a b", "+", "%41", "&amp;", "?", "#", "/", "é", "日本", "\u{301}", "x\ny",
    ]
    for _ in 0..<1000 {
        let credential = try random.anyCredential()
        var account = Account(
            credential: credential, issuer: random.pick(pieces) + random.pick(pieces),
            name: random.pick(pieces) + random.pick(pieces), counter: random.next())
        account.order = random.int(-5...5)
        #expect(try Account(uri: account.storedURI) == account)
        #expect(account.storedURI.utf8.allSatisfy { (0x21..<0x7F).contains($0) })
    }
}

@Test(
    "A query picks by id, else exactly, else by substring",
    arguments: [
        ("git", ["Git"]), ("GITH", ["GitHub"]), ("ada", ["Git", "GitHub"]), ("hub", ["Git"]), ("z", []),
    ])
func queries(query: String, issuers: [String]) throws {
    var random = SeededRandom(seed: 1)
    var accounts = try [random.account("Git"), random.account("GitHub")]
    accounts[0].id = "hub"
    #expect((accounts.bestMatches(for: query)?.accounts ?? []).map(\.issuer) == issuers)
}
