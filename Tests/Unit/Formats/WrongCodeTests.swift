import Accounts
import Crypto
import Formats
import Support
import TestSupport
import Testing
import Wording

/// Steam's code for `key`, and the same key as Steam hands it out.
private let steamCode = "66V2H"
private let base64Key = "Y2hlY2tlbS10ZXN0LTAwMDAwMDE="

@Test(
    "Steam is whatever its exporter calls Steam",
    arguments: [
        "otpauth://totp/STEAM:g?secret=\(key)&issuer=STEAM&digits=6&codeDisplay=%7B%7D",
        "otpauth://totp/Games:g?secret=\(key)&issuer=Games&steam", "steam://\(base64Key)",
        "otpauth://steam/g?secret=\(base64Key)", "name,login_totp\nSteam,\(base64Key)",
        #"{"entries": [{"content": {"uri": "steam://\#(base64Key)", "entry_type": "Steam"}}]}"#,
        #"{"entries": [{"content": {"uri": "\#(uri)", "entry_type": "Steam"}}]}"#,
        #"{"tokens": [{"issuerExt": "steam", "digits": 6, "secret": \#(Array("checkem-test-0000001".utf8))}]}"#,
    ])
func steamRules(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(try backup.accounts.map { try $0.code(at: ExpectedAccount.time) } == [steamCode])
    #expect(backup.warnings.isEmpty)
}

@Test("Six digits from an unknown exporter stay TOTP, with a warning")
func doubtfulSteam() throws {
    let backup = try ImportedAccounts(file: "otpauth://totp/Steam:g?secret=\(key)&issuer=Steam&digits=6")
    #expect(try backup.summaries == ["Steam|g|975828"])
    #expect(backup.warnings.first?.text.hasPrefix("line 1: it is called Steam") == true)
}

@Test(
    "No exporter's rule reaches an account that is stored",
    arguments: [
        ("Steam:g?secret=\(key)&issuer=Steam&digits=6&codeDisplay=%7B%7D", "975828"),
        ("Games:g?secret=\(key)&issuer=Games&digits=6&steam=", "975828"),
        ("Steam?secret=\(key)&digits=5", "75828"),
    ])
func storedSteam(rest: String, code: String) throws {
    #expect(try Account(uri: "otpauth://totp/" + rest).code(at: ExpectedAccount.time) == code)
}

@Test(
    "What would give wrong codes is refused by its name",
    arguments: [
        (uri + "&encoder=battlenet", "its \"encoder\" makes codes in a way that checkem does not know"),
        ("otpauth://totp/x?secret=a2f4521450ffa4a0ec674bd6ee1bfe0e936c620a", "the key looks hexadecimal"),
        ("otpauth://totp/x?secret=VsSseGWmo2DXoWKIV4HmRVIWXYk=", "the key looks like Steam's base64"),
        ("name,password,totp\nAcme, Inc,hunter,\(key)", "it has more cells than the header"),
        ("name,username,password,totp\nAcme,ada,\(key)", "it has fewer cells than the header"),
        (uri + "&digits=8&digits=6", "the URI has two different values for \"digits\""),
        ("name,secret,url\nAcme,\(key),", "it has a secret, but no URI"),
        ("Acme: mnug ky3l mvws 25df\n\(uri)", "this is plain text"),
    ])
func refusedEntries(text: String, reason: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(backup.skipped.first?.failure.message.hasPrefix(reason) == true)
    #expect(!backup.isComplete)
}

@Test(
    "A key whose end would have to be guessed is skipped",
    arguments: [
        uri + " old phone", uri.replacing("ON2C", with: " ON2C"), uri.replacing("AMBR", with: "\nAMB"),
        uri.replacing("ON2C", with: "\n  ON2C"),
        "otpauth://totp/Acme:ada?secret=mnug ky3l mvws 25df on2c 2mbq gayd ambr work",
        "otpauth://totp/Acme:ada?secret=mnug ky3l mvws 25df on2c 2mbq gayd ambr work mail",
    ])
func uncertainKeys(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(backup.accounts.isEmpty)
    #expect(backup.reasons.first?.hasPrefix("line 1: it is not certain where its key ends") == true)
}

@Test(
    "The first HOTP code after an import is one that its app has not shown",
    arguments: [
        (#"{"header": {}, "db": {"entries": [{"type": "hotp", "info": {"secret": "@", "counter": 7}}]}}"#, 8),
        (
            #"{"schemaVersion": 4, "services": [{"secret": "@", "otp": {"tokenType": "HOTP", "counter": 7}}]}"#,
            8
        ),
        (#"{"schemaVersion": 4, "services": [{"secret": "@", "otp": {"tokenType": "HOTP"}}]}"#, 2),
        (#"{"Authenticators": [{"Type": 1, "Secret": "@", "Counter": 7}]}"#, 8),
        (#"[{"kind": "HOTP", "secret": "@", "counter": "7"}]"#, 8),
        ("otpauth://hotp/a?secret=@&counter=7&codeDisplay=%7B%7D", 8),
        ("otpauth://hotp/a?secret=@&counter=7", 7),
    ])
func firstCounter(form: String, counter: UInt64) throws {
    #expect(try ImportedAccounts(file: form.replacing("@", with: key)).accounts.map(\.counter) == [counter])
}

@Test("A Steam account goes out with the mark that KeePassXC needs")
func steamGoingOut() throws {
    let account = try Account(uri: "steam://\(key)")
    #expect(account.uri.hasSuffix("&encoder=steam"))
    #expect(account.qrURI.hasSuffix("&encoder=steam"))
}

@Test(
    "Inside JSON or CSV a key is never cut, and an odd one is doubted",
    arguments: [
        #"["@"]"#, #"[{"uri": "@"}]"#, #"{"encrypted": false, "items": [{"login": {"totp": "@"}}]}"#,
        "title,totp\nAcme,@", "site,link\nAcme,@", #""Acme","@""#,
    ])
func uncutKeys(form: String) throws {
    let backup = try ImportedAccounts(file: form.replacing("@", with: uri + " abcde"))
    #expect(backup.accounts.map(\.credential.key.base32) == [key + "ABCDE"])
    #expect(backup.warnings.first?.text.contains("few keys have 37 characters") == true)
}

@Test(
    "An account keeps its names, whatever its exporter did to them",
    arguments: [
        ("otpauth://totp/a?b=c?digits=6&secret=\(key)", "|a?b=c"),
        ("otpauth://totp/who?me?image=x&secret=\(key)", "|who?me"),
        ("otpauth://totp/R&D:ada?secret=\(key)&issuer=R&D", "R&D|ada"),
        (#"{"encrypted": false, "items": [{"name": "AT&amp;T", "login": {"totp": "\#(key)"}}]}"#, "AT&T|"),
        (
            #"{"encrypted": false, "items": [{"login": {"totp": "otpauth://totp/AT&amp;T:o&#39;b?secret=\#(key)&amp;issuer=AT&amp;T"}}]}"#,
            "AT&T|o'b"
        ),
        (
            #"{"encrypted": false, "folders": [], "items": [{"name": "&amp;", "login": {"totp": "\#(key)"}}]}"#,
            "&amp;|"
        ),
        ("name,login_totp\nx,otpauth://totp/Acme, Inc:ada?secret=\(key)", "Acme, Inc|ada"),
        (
            "Title,Username,URL,Password,OTPAuth\nAcme,ada,steam://run/440,pw,\(key)\nGame,,steam://run/440,pw,",
            "Acme|ada"
        ),
        (
            "c0rrectHorseBattery!\nlogin: ada\nurl: https://acme.example/login\ntotp: \(key)",
            "acme.example|ada"
        ),
        ("correct horse staple\nuser: ada\n\(uri)\nask the bank for a new one", "Acme|ada"),
        ("title,totp\nAcme,<\(uri)>", "Acme|ada"),
        ("c0rrectHorseBattery!\n---\ncomment: my bank\n\(uri)", "Acme|ada"),
        (#""Acme","Username","ada","*Password","pw","One-time code","\#(key)""#, "Acme|ada"),
    ])
func names(text: String, names: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(try backup.summaries == ["\(names)|975828"])
    #expect(backup.skipped.isEmpty)
}

@Test(
    "The settings beside a bare key are its own",
    arguments: [
        "title,totp,digits,period,algorithm\nAcme,\(key),8,60,SHA512",
        "hunter2\ntotp: \(key)\ndigits: 8\nperiod: 60\nalgorithm: SHA512",
    ])
func settingsBesideKey(text: String) throws {
    #expect(
        try ImportedAccounts(file: text).accounts.map { try $0.code(at: ExpectedAccount.time) } == [
            "39862141"
        ])
}

@Test("A URI under a label that we do not know arrives")
func unknownLabel() throws {
    let text = "Acme,Username,ada,one_time_code,\(key)\nAcme,Benutzername,ada,Einmalcode,\(uri)"
    #expect(try ImportedAccounts(file: text).summaries == [ada, ada])
}

@Test("A Steam row with a comma in its issuer arrives")
func steamRowWithComma() throws {
    let text =
        "folder,favorite,type,name,login_uri,login_totp\n,,1,Valve, Inc,,steam://\(key),Valve, Inc,30,5"
    #expect(try ImportedAccounts(file: text).summaries == ["Valve, Inc||\(steamCode)"])
}

// The codes are those of Aegis's own tests, but for the second, whose key has a leading zero byte.
@Test(
    "Yandex and mOTP codes, from a link and from the PIN that it lacks",
    arguments: [
        ("otpauth://yaotp/ada?secret=LA2V6KMCGYMWWVEW64RNP3JA3I", "7586", 1_581_064_020, "oactmacq"),
        ("otpauth://yaotp/ada?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY", "0672", 1_700_000_000, "czxcfhvm"),
        ("motp://VPN:ada?secret=E3152AFEE62599C8", "1234", 165_892_298, "e7d8b6"),
    ])
func pinCodes(link: String, pin: String, time: Int, code: String) throws {
    var backup = try ImportedAccounts(text: link)
    #expect(backup.accounts.isEmpty)
    #expect(!backup.isComplete)
    try backup.give(pin: pin, to: #require(backup.lackingPINs.first))
    #expect(backup.isComplete)
    #expect(try backup.accounts.map { try $0.code(at: time) } == [code])
}

@Test(
    "A source's own PIN is used",
    arguments: [
        ("otpauth://yaotp/a?secret=LA2V6KMCGYMWWVEW64RNP3JA3I&pin=G42TQNQ", 1_581_064_020, "oactmacq"),
        (
            "otpauth://totp/a?secret=LA2V6KMCGYMWWVEW64RNP3JA3I&encoder=yandex&yandexpin=7586", 1_581_064_020,
            "oactmacq"
        ),
        (
            #"{"Authenticators": [{"Type": 3, "Secret": "e3152afee62599c8", "Pin": "1234"}]}"#, 165_892_298,
            "e7d8b6"
        ),
        (
            #"{"header": {}, "db": {"entries": [{"type": "motp", "info": {"secret": "4MKSV7XGEWM4Q", "algo": "MD5", "pin": "1234"}}]}}"#,
            165_892_298, "e7d8b6"
        ),
    ])
func sourcePINs(text: String, time: Int, code: String) throws {
    #expect(try ImportedAccounts(file: text).accounts.map { try $0.code(at: time) } == [code])
}
