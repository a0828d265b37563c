import Accounts
import Names
import OpenVault
import TestSupport
import Testing

extension MemoryKeyring {
    /// The code, and the name of the kind that it was collected as.
    fileprivate func take(_ query: String, _ freshness: FreshnessRule = FreshnessRule()) throws -> [String] {
        var said: [String] = []
        let request = CodeRequest(copies: false, freshness: freshness)
        let step = try context.attempt { context in
            try context.takeCode(of: account(query).info, from: context.open(), request) {
                if case .made(let code) = $0 { said.append(code.digits) }
                if case .collected(let reward?) = $0 { said.append(reward.kind.name) }
            }
        }
        if case .needs(.wait(let time)) = step {
            now = time
            return try take(query, freshness)
        }
        return said
    }
}

private let customKind = "custom = [{ name = 'mine', codes = ['287082'] }]"

@Test("Taking a code collects it while it is a live GET, and only once")
func taking() throws {
    let keyring = try MemoryKeyring(current: [("a", "otpauth://totp/Acme?secret=\(rfcKey)")])
    try keyring.folder.write("config/gets.toml", customKind)
    keyring.now = 59
    #expect(try keyring.take("a") == ["287082", "mine"])
    #expect(try keyring.take("a") == ["287082"])
    #expect(try keyring.vault.collection().value.catches.map(\.time) == [30])
}

@Test("A HOTP code is spent, and is never a GET")
func takingHOTP() throws {
    let keyring = try MemoryKeyring(current: [("a", hotp(counter: 1))])
    try keyring.folder.write("config/gets.toml", customKind)
    #expect(try keyring.take("a") == ["287082"])
    #expect(try keyring.account("a").counter == 2)
}

@Test("A code that a popup has handed over is not fresh")
func freshAfterPopup() throws {
    let keyring = try MemoryKeyring(current: [("a", "otpauth://totp/Acme?secret=\(rfcKey)")])
    keyring.now = 40
    _ = try keyring.context.handOver(
        ShownCode("287082", of: keyring.account("a").credential, at: 30), copying: false)
    #expect(try keyring.take("a", FreshnessRule(mustBeUntaken: true)) == ["359152"])
    #expect(keyring.now == 60)
}

@Test(
    "A code stays until it expires, but for 15 whole seconds at least and five minutes at most",
    arguments: [(30, 995, 1020), (30, 1019, 1035), (90_000, 1000, 1300)])
func clipboardStay(period: Int, now: Int, clearingTime: Int) throws {
    let account = try Account(uri: uri("A") + "&period=\(period)")
    #expect(ShownCode("123456", of: account.credential, at: now).clearingTime(copiedAt: now) == clearingTime)
}
