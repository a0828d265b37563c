import Accounts
import Formats
import Foundation
import TestSupport
import Testing

private let svg = #"<svg xmlns="http://www.w3.org/2000/svg"/>"#

private func vault(entry: String) -> String {
    """
    {"version": 1, "header": {}, "db": {"version": 3,
     "groups": [{"uuid": "g1", "name": "Work"}, {"uuid": "g2", "name": "Bank & co"}],
     "entries": [{"type": "totp", "issuer": "Acme", "name": "ada", "info": {"secret": "\(key)"}, \(entry)}]}}
    """
}

private func database(of backup: ImportedAccounts) throws -> (
    entries: [[String: Any]], groups: [[String: String]]
) {
    let text = try Export.aegis(password: nil).text(of: backup.accounts, pictures: backup.pictures)
    let root = try JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any]
    let database = try #require(root?["db"] as? [String: Any])
    return (database["entries"] as? [[String: Any]] ?? [], database["groups"] as? [[String: String]] ?? [])
}

@Test("An Aegis entry goes out with the details, the icon and the uuid that it came with")
func aegisDetails() throws {
    let icon = Data(svg.utf8).base64EncodedString()
    let uuid = "3ae6f1ad-2e65-4ed2-a953-1ec0dff2386d"
    let backup = try ImportedAccounts(
        file: vault(
            entry: #""uuid": "\#(uuid)", "note": " 1234\n5678\n", "favorite": true, "groups": ["g2", "g1"], "#
                + #""icon": "\#(icon)", "icon_mime": "image/svg+xml""#))
    #expect(backup.leftBehind.isEmpty)
    #expect(
        backup.accounts.first?.details.icon?.hex
            == "900fbe934249ad120004bd24adf66aad8817d89586273c0cc50e187bddebb601")

    let (entries, groups) = try database(of: backup)
    let entry = try #require(entries.first)
    #expect(entry["uuid"] as? String == uuid)
    #expect(entry["note"] as? String == " 1234\n5678\n")
    #expect(entry["favorite"] as? Bool == true)
    #expect(entry["icon"] as? String == icon)
    #expect(entry["icon_mime"] as? String == "image/svg+xml")
    #expect(
        entry["icon_hash"] as? String == "b42abdddb00acd4b83211a74657c7303d76a49b9688cf6265afbfa5e210f945d")
    let names = (entry["groups"] as? [String])?.map { uuid in groups.first { $0["uuid"] == uuid }?["name"] }
    #expect(names == ["Bank & co", "Work"])
}

@Test("An older vault names its group in the entry")
func aegisOldGroup() throws {
    #expect(
        try ImportedAccounts(file: vault(entry: #""group": "Home""#)).accounts.first?.details.groups == [
            "Home"
        ])
}

@Test("A bad icon and an oversized note are counted, and their account arrives")
func aegisLeftBehind() throws {
    let note = String(repeating: "x", count: 70_000)
    let backup = try ImportedAccounts(file: vault(entry: #""icon": "AAAA", "note": "\#(note)""#))
    #expect(try backup.summaries == [ada])
    #expect(backup.leftBehind.amounts.map(\.text) == ["1 note", "1 icon"])
}

@Test("An account has one uuid in every export, and its copy has another")
func aegisUUIDs() throws {
    let backup = try ImportedAccounts(file: uri + "\n" + uri)
    let first = try database(of: backup).entries.compactMap { UUID(uuidString: $0["uuid"] as? String ?? "") }
    let second = try database(of: backup).entries.compactMap { UUID(uuidString: $0["uuid"] as? String ?? "") }
    #expect(Set(first).count == 2)
    #expect(first.first == second.first)
}
