import Accounts
import Formats
import Foundation
import Import
import TestSupport
import Testing
import Wording

@Test("Each format gives its accounts, in order", arguments: InventedExport.all)
func inventedExports(export: InventedExport) throws {
    let backup = try ImportedAccounts(file: export.bytes(), password: InventedExport.password)
    #expect(try backup.summaries == export.summaries)
    #expect(backup.skipped.isEmpty)
    #expect(backup.isComplete)
    #expect(backup.isPlainText == !export.isEncrypted)
}

@Test(
    "Other projects' samples give what a separate decoder reads", .enabled(if: PublicSample.areAvailable),
    arguments: try PublicSample.all().filter { !$0.isPicture })
func publicSamples(sample: PublicSample) throws {
    guard sample.expected.error == nil else {
        #expect(try refusal(of: sample.bytes()).cause == .refused)
        return
    }
    let backup = try ImportedAccounts(fileOrPicture: sample.bytes(), password: sample.expected.password)
    let summaries = try sample.asInFile(backup.accounts.filter { !$0.credential.scheme.hasPIN })
    // The separate decoder takes KeePassXC's placeholder for a name.
    let expected = sample.summaries.map { $0.replacing("|none|", with: "||") }
    #expect(summaries.sorted() == expected.sorted())
    #expect(summaries == expected || sample.hasOwnOrder)
    #expect(backup.accounts.count + backup.skipped.count == sample.expected.accounts?.count)
}

@Test("Each further source gives what a separate decoder reads", arguments: try PublicSample.invented())
func inventedSamples(sample: PublicSample) throws {
    let backup = try ImportedAccounts(fileOrPicture: sample.bytes(), password: sample.expected.password)
    #expect(try sample.asInFile(backup.accounts) == sample.summaries)
    #expect(backup.skipped.isEmpty)
    #expect(backup.isPlainText == (sample.expected.password == nil))
}

extension PublicSample {
    fileprivate var hasOwnOrder: Bool {
        ["2fas", "stratum", "freeotp-plus", "lastpass", "ente"].contains(where: expected.format.hasPrefix)
    }

    /// The separate decoder gives a HOTP counter as the file has it, which in these apps is that of the last code.
    fileprivate func asInFile(_ accounts: [Account]) throws -> [String] {
        let storesLastShown =
            ["aegis", "2fas", "ente-encrypted", "stratum", "raivo", "andotp", "cotp", "google"].contains(
                where: expected.format.hasPrefix)
            || (try? readFile(path))?.contains("codeDisplay") == true
        return try accounts.map { imported in
            var account = imported
            if storesLastShown && account.counter > 0 { account.counter -= 1 }
            return try account.summary
        }
    }
}

struct Oddity: Decodable, CustomTestStringConvertible {
    let symptom: String
    let input: String
    let accounts: [ExpectedAccount]

    var testDescription: String { symptom }
}

@Test(
    "Inputs that have broken other authenticators",
    arguments: try JSONDecoder().decode([Oddity].self, from: Data(InventedExport("oddities.json").bytes())))
func oddities(oddity: Oddity) throws {
    let backup = try ImportedAccounts(fileOrPicture: Array(oddity.input.utf8))
    var seen: Set<Credential> = []
    let distinct = backup.accounts.filter { seen.insert($0.credential).inserted }
    #expect(try distinct.map { try $0.summary } == oddity.accounts.map(\.summary))
}

@Test(
    "A bad entry is named with its reason, and the others arrive",
    arguments: [
        (
            "aegis.json", #""hotp""#, #""motp""#,
            #"entry 3 ("Door: bob"): its codes need a PIN, which was not given"#
        ),
        (
            "stratum.json", #""Type": 1"#, #""Type": 5"#,
            #"entry 3 ("Door: bob"): a Yandex key has 26 or 42 characters"#
        ),
        ("cotp.json", "SHA256", "MD5", #"entry 2 ("Café R&D: zoë"): the algorithm MD5 is not supported"#),
        (
            "andotp.json", #""counter": 6"#, #""counter": -7"#,
            #"entry 3 ("Door: bob"): "counter" is not a whole number in range"#
        ),
        (
            "2fas.2fas", #""digits": 8"#, #""digits": 0"#,
            #"entry 2 ("Café R&D"): a code has 5 to 10 digits, not 0"#
        ),
        (
            "freeotp-plus.json", "[-1, ", "[999, ",
            #"entry 2 ("Café R&D: zoë"): "secret" is not a list of bytes"#
        ),
        (
            "bitwarden.csv", ",MNUG", ",MN1G",
            #"line 2 ("Acme"): character 3 of the key is not a letter or a digit from 2 to 7"#
        ),
        (
            "keepassxc.csv", "period=60", "period=x",
            #"line 4 ("Café R&D"): "period" is not a whole number in range"#
        ),
        (
            "keepassxc.csv", "=steam\"", "=st",
            #"line 6 ("Steam"): a quote is never closed, so the rest of the file is lost"#
        ),
        ("uris.txt", "otpauth://hotp", "otpauht://hotp", "line 3: this is plain text, not an otpauth:// URI"),
    ])
func badEntry(name: String, old: String, new: String, reason: String) throws {
    let export = InventedExport(name)
    let backup = try ImportedAccounts(file: export.replacing(old, with: new))
    #expect(backup.reasons == [reason])
    #expect(backup.accounts.count == export.summaries.count - 1)
    #expect(!backup.isComplete)
}

@Test(
    "What is in the other app's trash is mentioned, and is no loss",
    arguments: [
        uri + "&codeDisplay=%7B%22trashed%22%3Atrue%7D",
        "Group,Title,TOTP\nRoot/Recycle Bin/Old,Acme,\(uri)",
        #"{"encrypted": false, "items": [{"deletedDate": "2024-01-01", "login": {"totp": "\#(key)"}}]}"#,
    ])
func trash(text: String) throws {
    let backup = try ImportedAccounts(file: text)
    #expect(backup.skipped.map(\.failure.message) == ["it is in the other app's trash"])
    #expect(backup.accounts.isEmpty)
    #expect(backup.isComplete)
}

@Test("FreeOTP+'s unused counter of -1 is 0")
func unusedCounter() throws {
    let text = try InventedExport("freeotp-plus.json").replacing(#""counter": 7"#, with: #""counter": -1"#)
    #expect(try ImportedAccounts(file: text).summaries[2] == "Door|bob|755224")  // RFC 4226, count 0
}

@Test("The parts of a transfer complete each other across files")
func transferParts() throws {
    let lines = try InventedExport("google.txt").text().split(separator: "\n").map(String.init)
    var backup = try ImportedAccounts(text: lines[1])
    #expect(backup.transferGaps.map(\.text) == ["Google Authenticator transfer: part 2 of 2; part 1 missing"])
    #expect(!backup.isComplete)
    backup.append(try ImportedAccounts(file: lines[0]))
    #expect(backup.isComplete)
    #expect(backup.accounts.count == 2)
}

@Test(
    "A transfer's missing parts and faults are named",
    arguments: [
        ([0x18, 4, 0x20, 1], "Google Authenticator transfer: part 2 of 4; parts 1, 3 and 4 missing"),
        (
            [0x18, 2, 0x20, 2],
            "line 1: this Google Authenticator transfer is damaged: its part number is impossible"
        ),
        ([0x0A, 9, 1], "line 1: this Google Authenticator transfer is damaged: it is cut short"),
        (
            [0x0A, 8, 0x0A, 1, 7, 0x12, 1, 0x78, 0x20, 4],
            #"line 1, entry 1 ("x"): the algorithm MD5 is not supported"#
        ),
    ] as [([UInt8], String)])
func transferFaults(payload: [UInt8], message: String) throws {
    let backup = try ImportedAccounts(
        file: "otpauth-migration://offline?data=" + Data(payload).base64EncodedString())
    #expect(backup.transferGaps.map(\.text) + backup.reasons == [message])
}
