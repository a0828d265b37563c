import Accounts
import Testing
import Vault

/// Acme, Bolt and a HOTP account in a settled order, and then `others`.
private func keyring(and others: [(String, String)] = []) throws -> MemoryKeyring {
    try MemoryKeyring(
        current: [
            ("b", uri("Bolt") + "&order=2"), ("a", uri("Acme") + "&order=1"),
            ("d", hotp(counter: 0) + "&order=3"),
        ] + others)
}

@Test("A name that picks a timed account reads no id", arguments: ["acme", "cme", "acme ada"])
func pickingByName(query: String) throws {
    let keyring = try keyring()
    _ = try keyring.listing()
    let before = keyring.idsRead
    let accounts = try keyring.vault.accounts(toPickBy: query).value
    #expect(accounts.map(\.issuer) == ["Acme", "Bolt", "Door"])
    #expect(try accounts.picked(by: query).issuer == "Acme")
    #expect(keyring.idsRead == before)
}

@Test(
    "Wherever an id could matter, the accounts have theirs",
    arguments: [
        ("Acme", "acme", uri("Zed") + "&order=4"),  // An id beats a name.
        ("Acme", "Acme", uri("Zed") + "&order=4"),
        ("z", "z", uri("Other") + "&order=4"),
        ("door", "z", uri("Zed") + "&order=4"),  // A counter is saved by id.
        ("ada", "z", uri("Zed") + "&order=4"),  // Equal matches are listed with their ids.
        ("acme", "z", uri("Zed") + "&order=1"),
        ("acme", "z", uri("Zed")),
        ("acme", "z", "not a URI"),
    ])
func pickingNeedsIDs(query: String, id: String, value: String) throws {
    let keyring = try keyring(and: [(id, value)])
    #expect(try keyring.vault.accounts(toPickBy: query) == keyring.vault.accounts())
}

@Test("A lost account is noticed without the ids too")
func pickingNoticesLoss() throws {
    let keyring = try keyring()
    _ = try keyring.listing()
    try keyring.delete(at: "1")
    #expect(try keyring.vault.accounts(toPickBy: "acme").lost == 1)
}
