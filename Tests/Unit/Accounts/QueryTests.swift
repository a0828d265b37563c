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
