import Accounts
import Context
import Icons
import Names
import Support
import TestSupport
import Testing
import Vault
import Wording

extension MemoryKeyring {
    fileprivate func deletions(_ query: String?) throws -> [Deletion] {
        try Deletion.picked(
            by: query, current: context.open(quietly: true).loaded,
            removed: context.open(.removed, quietly: true).loaded)
    }
}

@Test(
    "A purge takes the best match, and of equal ones the removed",
    arguments: [
        ("Google", "Google (ada)"), ("work", "Google (ada)"), ("bank", "Bank (ada.work@googlemail.example)"),
        ("forge", "Forge (old)"), ("goog", "Bank (ada.work@googlemail.example)"),
        ("bad", "the unreadable item \"bad\""),
    ])
func purgeMatch(query: String, title: String) throws {
    let keyring = try MemoryKeyring(
        current: [("work", uri("Google")), ("f", uri("Forge", name: "new"))],
        removed: [
            ("b", uri("Bank", name: "ada.work@googlemail.example")), ("g", uri("Forge", name: "old")),
            ("bad", ""),
        ])
    var deleted: [String] = []
    try keyring.context.purge(keyring.deletions(query)) { deleted.append($0.title) }
    #expect(deleted == [title])
    #expect(keyring.stored.count == 4)
}

@Test("A purge of all the removed reads each item a fixed number of times")
func purgeCost() throws {
    let keyring = try MemoryKeyring(removed: (0..<100).map { ("x", uri("Site \($0)")) })
    try keyring.context.purge(keyring.deletions(nil)) { _ in }
    #expect(keyring.stored.isEmpty)
    #expect(keyring.valuesRead == 200)
}

@Test("A copy keeps its id when the other leaves, and each comes back by the id that it left with")
func copiesKeepTheirIDs() throws {
    let keyring = try MemoryKeyring(
        current: [("x", uri("Bank")), ("x", uri("Mail")), ("x~2", uri("Shop"))], removed: [("x", uri("Old"))])
    #expect(try keyring.listing() == ["x Bank", "x~2 Shop", "x~3 Mail"])
    let removed = try keyring.context.remove(keyring.account("Bank"))
    #expect(try keyring.listing() == ["x~2 Shop", "x~3 Mail"])
    #expect(try keyring.account(removed.id, .removed).issuer == "Bank")
    try keyring.context.restore(removed)
    #expect(try keyring.listing().sorted() == ["x~2 Shop", "x~3 Mail", "\(removed.id) Bank"].sorted())
    #expect(try keyring.listing(.removed) == ["x Old"])
}

@Test(
    "A confirmation that waits never acts on the account that has taken its id",
    arguments: [uri("Mail"), uri("Bank", name: "bob")])
func staleConfirmation(other: String) throws {
    let keyring = try MemoryKeyring(current: [("x", uri("Bank")), ("x", other)])
    let confirmed = try keyring.deletions("x")
    keyring.stored[1] = nil
    #expect(throws: Failure.self) { try keyring.context.purge(confirmed) { _ in } }
    #expect(keyring.stored.count == 1)
}

@Test("Copies of a HOTP account never give a code twice")
func hotpCopies() throws {
    let keyring = try MemoryKeyring(
        current: [("x", hotp(counter: 0)), ("x", hotp(counter: 0))], removed: [("y", hotp(counter: 1))])
    var codes = [
        try keyring.vault.spendCode(of: keyring.account("x")),
        try keyring.vault.spendCode(of: keyring.account("x~2")),
    ]
    try keyring.context.purge(keyring.deletions("x")) { _ in }
    codes.append(try keyring.vault.spendCode(of: keyring.account("Door")))
    #expect(codes == ["287082", "359152", "969429"])
}

@Test("Deleting the copy that is furthest on does not rewind the other")
func hotpCopyDeleted() throws {
    let keyring = try MemoryKeyring(current: [("x", hotp(counter: 3)), ("y", hotp(counter: 0))])
    try keyring.context.purge(keyring.deletions("x")) { _ in }
    #expect(try keyring.account("Door").counter == 3)
}

@Test("A purge takes an account in use only by its exact name", arguments: ["git", "hub", "github ada work"])
func loosePurge(query: String) throws {
    let keyring = try MemoryKeyring(current: [("a", uri("GitHub") + "&checkem-group=work")])
    #expect(
        #expect(throws: Failure.self) { try keyring.deletions(query) }?.message.hasSuffix("is in use") == true
    )
}
