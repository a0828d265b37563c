import Config
import Context
import DaemonClient
import Gets
import OpenVault
import Platform
import TestSupport
import Testing
import Vault

private func entry(_ time: Int) -> Catch {
    Catch(time: time, code: "111111", kind: "sexts", issuer: "A", name: "a", account: nil)
}

@Test("Two machines with copies of one home folder write different items")
func clonedHome() throws {
    let keyring = try MemoryKeyring()
    let home = try Scratch()
    try home.write("state/installation", "73382027d0f308c6\n")
    for (time, machine) in ["one", "two", "one"].enumerated() {
        try Vault(store: keyring, locations: Locations(under: home.path), machine: machine) { _ in }
            .addCatches([entry(time)], now: 9)
    }
    #expect(
        try keyring.stored.values.map { try StoredCatches.decode($0.value).map(\.time) }.sorted {
            $0[0] < $1[0]
        } == [[0, 2], [1]])
}

@Test("Our own item is never overwritten once a newer release has written it")
func newerOwnItem() throws {
    let keyring = try MemoryKeyring()
    try keyring.vault.addCatches([entry(1)], now: 9)
    keyring.stored[1]?.value = #"{"version":2}"#
    for time in 2...3 { try keyring.vault.addCatches([entry(time)], now: 9) }
    #expect(keyring.stored[1]?.value == #"{"version":2}"#)
    #expect(keyring.stored.count == 2)
}

@Test("A click in the file waits for its account to be readable, and outlives its kind")
func waitingClick() throws {
    let keyring = try MemoryKeyring(current: [("a", "")])
    let folder = try Scratch()
    try folder.write("state/clicks.json", #"[{"account":"a","time":30}]"#)
    let file = ClickFile(Locations(under: folder.path))
    #expect(try file.collect(in: keyring.context) == 0)
    keyring.stored[1]?.value = "otpauth://totp/Acme?secret=\(rfcKey)"
    #expect(try file.collect(in: keyring.context) == 1)
    #expect(try keyring.vault.collection().value.catches.map(\.code) == ["287082"])
    #expect(!file.hasClicks)
}

@Test(
    "A daemon is healthy only if it is announcing, and sees what we see",
    arguments: [
        ("open", 2, 2, .good), ("open", 2, nil, .good), ("open", 2, 3, .disagrees(accountsSeen: 3)),
        ("locked", 0, 2, .disagrees(accountsSeen: 2)), ("locked", 0, nil, .waiting),
    ] as [(String, Int, Int?, DaemonStatus.Health)])
func health(keyring: String, accounts: Int, seen: Int?, expected: DaemonStatus.Health) {
    var status = DaemonStatus()
    status.keyring = keyring == "open" ? .open : .locked
    status.accounts = accounts
    #expect(status.health(accountsSeen: seen) == expected)
}
