import Config
import OTP
import TestSupport
import Testing
import Workflows

private let rules = try? Rules(Config(toml: "custom = [{ name = 'mine', codes = ['287082'] }]"))

@Test("Taking a code collects it while it is a live GET, and only once")
func taking() throws {
    let keyring = try MemoryKeyring(current: [("a", "otpauth://totp/Acme?secret=\(rfcKey)")])
    let rules = try #require(rules)
    let taken = try TakenCode(of: keyring.account("a"), at: 59, in: keyring.vault)
    #expect(taken.code == "287082")
    #expect(try taken.collect(into: keyring.vault, under: rules, now: 60) == nil)
    #expect(try taken.collect(into: keyring.vault, under: rules, now: 59)?.kind.name == "mine")
    #expect(
        try keyring.vault.collectLiveGets(of: [taken.account], under: rules, now: 30).map(\.isNew) == [false])
    #expect(try keyring.vault.collection().value.catches.map(\.time) == [30])
}

@Test("A HOTP code is spent, and is never a GET")
func takingHOTP() throws {
    let keyring = try MemoryKeyring(current: [("a", hotp(counter: 1))])
    let taken = try TakenCode(of: keyring.account("a"), at: 59, in: keyring.vault)
    #expect(taken.code == "287082")
    #expect(try keyring.account("a").counter == 2)
    #expect(try taken.liveGet(under: #require(rules), now: 59) == nil)
}

@Test("A limit is offered for more than ten popups a day, until one is chosen")
func limitOffer() throws {
    let accounts = try (0..<7).map { try Account(uri: uri("Site \($0)")) }
    #expect(PopupLimitOffer(accounts: accounts.dropLast(), rules: Rules(Config())) == nil)
    let offer = try #require(PopupLimitOffer(accounts: accounts, rules: Rules(Config())))
    let folder = try Scratch()
    let limited = try ConfigFile(path: folder["gets.toml"], stateFolder: folder.path).apply(offer.edits)
    #expect(PopupLimitOffer(accounts: accounts, rules: Rules(limited)) == nil)
}
