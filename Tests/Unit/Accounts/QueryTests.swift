import Accounts
import Context
import Support
import TestSupport
import Testing
import Wording

private func accounts() throws -> [Account] {
    var random = SeededRandom(seed: 1)
    return try ["Société Générale", "Łódź", "Cafe\u{301}", "Cafe", "日本語"].map { try random.account($0) }
}

@Test(
    "A query needs no accents, and an exact one wins",
    arguments: [("societe", 0), ("GÉNERALE", 0), ("lodz", 1), ("café", 2), ("cafe", 3), ("本", 4)])
func accents(query: String, index: Int) throws {
    let accounts = try accounts()
    #expect(try accounts.picked(by: query).issuer == accounts[index].issuer)
}

@Test("A mistyped query is told the nearest issuer")
func mistyped() throws {
    let accounts = try accounts()
    #expect(
        #expect(throws: Failure.self) { try accounts.picked(by: "cafw") }?.hint == #"did you mean "cafe"?"#)
}

@Test(
    "A name, an alias and a group match in any letter case of any language",
    arguments: [
        ("İş Bankası", "iş bankası"), ("iş bankası", "İŞ BANKASI"), ("Işık", "IŞIK"), ("ışık", "Işık"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδοσ"), ("Сбер", "СБЕР"), ("Ǆungla", "ǅUNGLA"),
    ])
func letterCase(name: String, query: String) throws {
    var random = SeededRandom(seed: 2)
    var accounts = try [name + " 2", name, "Other"].map { try random.account($0) }
    #expect(try accounts.picked(by: query).issuer == name)
    accounts[2].details.alias = name
    accounts[2].details.groups = [name]
    #expect(try accounts.picked(by: query).issuer == "Other")
    #expect(try accounts.members(of: query).map(\.issuer) == ["Other"])
}
