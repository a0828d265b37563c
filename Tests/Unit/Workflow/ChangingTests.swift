import Accounts
import OpenVault
import Support
import TestSupport
import Testing
import Vault

@Test("Several accounts are added, changed, given a new key and removed in one go")
func severalChanges() throws {
    let keyring = try MemoryKeyring(
        current: [("a", uri("A")), ("b", uri("B") + "&checkem-alias=bee"), ("c", uri("C"))])
    let newKey = try Account(uri: uri("New")).credential
    try keyring.vault.change { current, _ in
        var noted = current[0]
        noted.details.note = "hello"
        var rekeyed = current[1]
        rekeyed.credential = newKey
        return [.update(noted), .replaceKey(of: current[1], with: rekeyed), .remove(current[2])]
            + [.add(try Account(uri: uri("D")))]
    }
    #expect(try Set(keyring.vault.accounts().value.map(\.issuer)) == ["A", "B", "D"])
    #expect(try keyring.account("a").details.note == "hello")
    #expect(try keyring.account("b").credential == newKey)
    #expect(try keyring.account("b").details.alias == "bee")
    let removed = try keyring.vault.accounts(.removed).value
    #expect(
        try Set(removed.map(\.credential)) == Set(["B", "C"].map { try Account(uri: uri($0)).credential }))
    #expect(removed.allSatisfy { $0.details.alias.isEmpty })
}

@Test("A plan that would give two accounts one key changes nothing")
func clashingChange() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A")), ("b", uri("B")), ("c", uri("C"))])
    #expect(throws: Failure(.keyKnown, ["account": "A (ada)"])) {
        try keyring.vault.change { current, _ in
            [.remove(current[2]), .replaceKey(of: current[1], with: current[0])]
        }
    }
    #expect(try keyring.listing() == ["a A", "b B", "c C"])
}

@Test("A change never takes a counter back")
func changedCounter() throws {
    let keyring = try MemoryKeyring(current: [("a", hotp(counter: 3))])
    var stale = try keyring.account("a")
    stale.counter = 1
    #expect(try keyring.vault.change { _, _ in [.update(stale)] }.map(\.counter) == [3])
}

@Test("An account that comes back never repeats an alias")
func restoredAlias() throws {
    let keyring = try MemoryKeyring(
        current: [("a", uri("A") + "&checkem-alias=work")], removed: [("b", uri("B") + "&checkem-alias=Work")]
    )
    try keyring.context.restore(keyring.account("b", .removed))
    #expect(try keyring.vault.accounts().value.map(\.details.alias) == ["work", ""])
    #expect(keyring.warnings == [Failure(.aliasLost, ["account": "B (ada)", "alias": "\"Work\""])])
}

@Test("No change makes an account larger than a backup can hold")
func oversizedChange() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A"))])
    var large = try keyring.account("a")
    large.name = String(repeating: "x", count: 70_000)
    var edit = AccountEdit()
    edit.name = large.name
    #expect(throws: Failure(.nameTooLong, ["kibibytes": 1])) {
        try keyring.context.edit(large, edit)
    }
    #expect(throws: Failure(.accountTooLarge, ["kibibytes": 64])) {
        try keyring.vault.change { _, _ in [.update(large)] }
    }
    #expect(try keyring.account("a").name == "ada")
}

@Test("A save that the keyring has not confirmed reaches the user")
func unconfirmedSave() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A"))])
    keyring.unconfirmedSave = Failure("not seen")
    try keyring.context.remove(keyring.account("a"))
    #expect(keyring.warnings == [Failure("not seen")])
}

@Test("A counter can be set either way, in every copy of its key")
func settingCounter() throws {
    let keyring = try MemoryKeyring(
        current: [("a", hotp(counter: 9)), ("b", hotp(counter: 9))], removed: [("c", hotp(counter: 9))])
    var edit = AccountEdit()
    edit.counter = 1
    try keyring.context.edit(keyring.account("a"), edit)
    #expect(try keyring.vault.spendCode(of: keyring.account("a")) == "287082")
}
