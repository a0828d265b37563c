import Accounts
import Formats
import Support
import TestSupport
import Testing
import Wording

extension SeededRandom {
    fileprivate mutating func awkwardAccount() throws -> Account {
        let pieces = [
            "", "Steam", "null", ":", "a - b", "+", "%41", "&amp;", "?", " # ", "\"", ",", "日本", "\u{301}",
            "x\ny",
            "\\u0026", " otpauth://", "256", "\u{1B}[2J",
        ]
        let credential = try anyCredential()
        var account = Account(
            credential: credential, issuer: pick(pieces) + pick(pieces), name: pick(pieces) + pick(pieces),
            counter: next())
        if !account.issuer.isEmpty && chance(oneIn: 3) { account.labelPrefix = pick(["Contoso", "R&D 日本"]) }
        account.otherParameters = (0..<int(0...2)).map { _ in
            Account.Parameter(name: pick(["image", "a&b"]), value: pick(pieces).trimmed)
        }
        account.details.alias = pick(pieces).trimmed
        account.details.join(groups: [pick(pieces), pick(pieces)])
        account.details.isFavourite = chance(oneIn: 2)
        account.details.note = pick(pieces) + pick(pieces) + pick(["", "\n", "."])
        account.details.icon = chance(oneIn: 2) ? nil : try IconPicture([0xFF, 0xD8, 0xFF] + bytes(9)).hash
        account.details.added = pick([nil, 1_700_000_000])
        account.details.followedFrom = pick(pieces)
        account.details.others = pick([[], [Account.Parameter(name: "checkem-later", value: pick(pieces))]])
        return account
    }

    fileprivate mutating func mutate(_ original: [UInt8]) -> [UInt8] {
        var bytes = original
        let at = int(0...bytes.count - 1)
        let span = at..<min(at + int(1...40), bytes.count)
        switch int(1...5) {
        case 1: bytes.removeLast(at)
        case 2: bytes[at] ^= 1 << int(0...7)
        case 3: bytes.removeSubrange(span)
        case 4: bytes.insert(contentsOf: original[span], at: int(0...bytes.count))
        default:
            bytes.insert(
                contentsOf: pick(["\"", "-", "99999999999999999999", "\n", "[", "\0", "%", ","]).utf8, at: at)
        }
        return bytes
    }
}

@Test(
    "Export and import keep every field and the order",
    arguments: [Export.uris, .aegis(password: nil), .aegis(password: "p ß")])
func roundTrip(export: Export) throws {
    var random = SeededRandom(seed: 4226)
    var accounts = try (0..<300).map { _ in try random.awkwardAccount() }
    if export == .uris { for index in accounts.indices { accounts[index].details.added = nil } }
    let backup = try ImportedAccounts(file: export.text(of: accounts), password: "p ß")
    #expect(backup.skipped.isEmpty)
    #expect(backup.accounts.count == accounts.count)
    for (read, written) in zip(backup.accounts, accounts) { try #require(read == written) }
}

@Test("A vault cannot smuggle in a parameter that would change the codes")
func smuggledParameter() throws {
    let extras = #""checkem": {"parameters": [["Digits", "8"], ["image", "x"]]}, "name": "bob""#
    let backup = try ImportedAccounts(
        file: InventedExport("aegis.json").replacing(#""name": "bob""#, with: extras))
    #expect(backup.accounts[2].otherParameters == [Account.Parameter(name: "image", value: "x")])
}

@Test(
    "A cut or changed file never traps, shows a key, or decrypts to other accounts",
    arguments: InventedExport.all)
func mutations(export: InventedExport) throws {
    var random = SeededRandom(seed: export.description.utf8.reduce(0) { $0 + Int($1) })
    let original = try export.bytes()
    let isAuthenticated = export.isEncrypted && !export.description.hasSuffix(".authpro")
    let hasFixedCost =
        export.isEncrypted && ["stratum", "proton", "2fas"].contains(where: export.description.hasPrefix)
    for _ in 0..<(hasFixedCost ? 4 : 60) {
        let messages: [String]
        do throws(Unreadable) {
            let backup = try ImportedAccounts(
                file: random.mutate(original), password: InventedExport.password)
            if isAuthenticated && !backup.accounts.isEmpty {
                #expect((try? backup.summaries) == export.summaries)
            }
            messages = backup.skipped.map(\.failure.message)
        } catch {
            messages = [error.failure.message]
        }
        #expect(!messages.contains { $0.uppercased().contains(key.prefix(8)) })
    }
}

@Test(
    "Nor does a further source trap or show a key when it is cut or changed",
    arguments: try PublicSample.invented().filter { !$0.isPicture })
func furtherMutations(sample: PublicSample) throws {
    var random = SeededRandom(seed: sample.description.utf8.reduce(0) { $0 + Int($1) })
    let original = try sample.bytes()
    let whole = try ImportedAccounts(fileOrPicture: original, password: sample.expected.password)
    for _ in 0..<(sample.description.hasSuffix(".zip") ? 10 : 40) {
        let messages: [String]
        do throws(Unreadable) {
            let backup = try ImportedAccounts(
                fileOrPicture: random.mutate(original), password: sample.expected.password)
            messages = backup.skipped.map(\.failure.message)
        } catch {
            messages = [error.failure.message]
        }
        #expect(!whole.accounts.contains { messages.joined().contains($0.credential.key.base32.prefix(8)) })
    }
}
