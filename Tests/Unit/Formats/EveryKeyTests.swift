import Accounts
import Crypto
import Formats
import Foundation
import Import
import TestSupport
import Testing

extension SeededRandom {
    /// Puts a text into one of the objects of a JSON value, under a name that no app uses.
    fileprivate mutating func plant(_ text: String, inJSON value: Any) -> Any {
        if var list = value as? [Any] {
            let nested = list.indices.filter { list[$0] is [String: Any] }
            guard !nested.isEmpty else { return list + [text] }
            let index = pick(nested)
            list[index] = plant(text, inJSON: list[index])
            return list
        }
        var object = value as? [String: Any] ?? [:]
        let nested = object.keys.sorted().filter {
            object[$0] is [String: Any] || object[$0] is [[String: Any]]
        }
        if nested.isEmpty || chance(oneIn: 4) {
            object["remark"] = text
        } else {
            let name = pick(nested)
            object[name] = object[name].map { plant(text, inJSON: $0) }
        }
        return object
    }

    fileprivate mutating func plant(_ text: String, in file: String) throws -> String {
        var lines = file.split(separator: "\n").map(String.init)
        if file.contains("<KeePassFile") {
            let field = "<String><Key>\(pick(["Notes", "Backup"]))</Key><Value>\(text)</Value></String>"
            return file.replacing("<Entry>", with: "<Entry>" + field, maxReplacements: 1)
        } else if chance(oneIn: 4) {
            lines.insert("# " + text, at: pick([0, lines.count]))
        } else if let json = try? JSONSerialization.jsonObject(with: Data(file.utf8)) {
            return String(
                decoding: try JSONSerialization.data(withJSONObject: plant(text, inJSON: json)), as: UTF8.self
            )
        } else {
            lines[int(0...lines.count - 1)] += pick([",", "\t", " # "]) + text
        }
        return lines.joined(separator: "\n")
    }
}

private let plainFiles: [String] =
    InventedExport.all.filter { !$0.isEncrypted }.map(\.path)
    + ((try? PublicSample.invented()) ?? []).map(\.path).filter { path in
        [".json", ".csv", ".txt", ".xml"].contains(where: path.hasSuffix) && !path.hasSuffix("freeotp.xml")
    }

@Test("A key that is planted anywhere in any format is added, or named as skipped", arguments: plainFiles)
func plantedKeys(path: String) throws {
    var random = SeededRandom(seed: path.split(separator: "/").last?.utf8.reduce(0) { $0 + Int($1) } ?? 0)
    let file = try readFile(path)
    let clean = try ImportedAccounts(fileOrPicture: Array(file.utf8))
    for _ in 0..<25 {
        let key = Secret(random.bytes(20))
        let text = random.pick([
            "otpauth://totp/Spare?secret=@", "old one: otpauth://totp/Spare?secret=@ (2019)", "spare key @",
        ])
        .replacing("@", with: key.base32)
        let planted = try random.plant(text, in: file)
        // Refusing the whole file is fine too, since then no key is lost in silence.
        guard let found = try? ImportedAccounts(fileOrPicture: Array(planted.utf8)) else { continue }
        let isAdded = found.accounts.contains { $0.credential.key == key || $0.uri.contains(key.base32) }
        #expect(
            isAdded || found.skipped.count(where: \.isLoss) > clean.skipped.count(where: \.isLoss),
            "\(planted)")
        #expect(!found.reasons.joined().contains(key.base32))
    }
}

@Test("A key in a history or in the trash is no loss")
func keysInHistories() throws {
    let old = "otpauth://totp/Old?secret=JBSWY3DPEHPK3PXP"
    let backup = try ImportedAccounts(
        file: """
            {"encrypted": false, "items": [{"login": {"totp": "\(uri)"}, "passwordHistory": [{"password": "\(old)"}]},
             {"deletedDate": "2020", "login": {"totp": "GEZDGNBVGY3TQOJQ"}, "notes": "steam://GEZDGNBVGY3TQOJR"}]}
            """)
    #expect(try backup.summaries == [ada])
    #expect(backup.isComplete)
}

@Test("Every file of an archive counts, hidden or beside an app's own", arguments: ["data.json", ".hidden"])
func everyArchivedFile(name: String) throws {
    let archive = [
        name: "[\"\(uri)\"]", "phone.txt": uri.replacing("Acme", with: "Phone"),
        ".other.json": #"{"spare": "JBSWY3DPEHPK3PXP"}"#, ".settings": "colour = blue",
    ].map { ArchivedFile(name: $0, bytes: Array($1.utf8)) }
    let backup = try ImportedAccounts(archive: archive) { bytes throws(Unreadable) in
        try ImportedAccounts(file: bytes)
    }
    #expect(Set(backup.accounts.map(\.issuer)) == ["Acme", "Phone"])
    #expect(backup.skipped.map(\.location.text) == [".other.json"])
}

@Test(
    "Accounts come in the order that their owner made",
    arguments: [
        #"{"schemaVersion": 4, "services": [{"name": "B", "secret": "@", "order": {"position": 1}}, {"name": "A", "secret": "@", "order": {"position": 0}}]}"#,
        #"{"Authenticators": [{"Issuer": "B", "Secret": "@", "Ranking": 9}, {"Issuer": "A", "Secret": "@", "Ranking": 2}]}"#,
        #"{"tokenOrder": ["A:x", "B:x"], "tokens": [{"issuerExt": "B", "label": "x", "secret": [1]}, {"issuerExt": "A", "label": "x", "secret": [2]}]}"#,
        "otpauth://totp/B:x?secret=@&codeDisplay=%7B%22position%22:2%7D\notpauth://totp/A:x?secret=@&codeDisplay=%7B%22position%22:1%7D",
    ])
func ownersOrder(form: String) throws {
    #expect(try ImportedAccounts(file: form.replacing("@", with: key)).accounts.map(\.issuer) == ["A", "B"])
}

@Test("A password opens a file whether its accents are composed or not")
func accentedPasswords() throws {
    let export = InventedExport("aegis-encrypted.json")
    #expect(
        try ImportedAccounts(fileOrPicture: export.bytes(), password: "pa\u{308}ssword").summaries
            == export.summaries)
    let decomposed = try Export.aegis(password: "e\u{301}").text(of: [Account(uri: uri)])
    #expect(
        try ImportedAccounts(fileOrPicture: Array(decomposed.utf8), password: "\u{E9}").summaries == [ada])
}
