import Accounts
import Codes
import Config
import Context
import Icons
import TestSupport
import Testing

private let rules = try? Rules(Config(toml: "custom = [{ name = 'mine', codes = ['287082'] }]"))

@Test("Taking a code collects it while it is a live GET, and only once")
func taking() throws {
    let keyring = try MemoryKeyring(current: [("a", "otpauth://totp/Acme?secret=\(rfcKey)")])
    let rules = try #require(rules)
    let judge = rules.judge(among: [try keyring.account("a")], in: .system())
    let taken = try TakenCode(of: keyring.account("a"), at: 59, in: keyring.vault)
    #expect(taken.code == "287082")
    #expect(try taken.collect(into: keyring.vault, by: judge, now: 60) == nil)
    #expect(try taken.collect(into: keyring.vault, by: judge, now: 59)?.kind.name == "mine")
    #expect(
        try keyring.vault.collect(judge.liveGets(at: 30), now: 30).map(\.reward) == [nil])
    #expect(try keyring.vault.collection().value.catches.map(\.time) == [30])
}

@Test("A HOTP code is spent, and is never a GET")
func takingHOTP() throws {
    let keyring = try MemoryKeyring(current: [("a", hotp(counter: 1))])
    let taken = try TakenCode(of: keyring.account("a"), at: 59, in: keyring.vault)
    #expect(taken.code == "287082")
    #expect(try keyring.account("a").counter == 2)
    #expect(try taken.liveGet(by: #require(rules).judge(among: [], in: .system()), now: 59) == nil)
}

@Test("A limit is offered for more than ten popups a day, until one is chosen")
func limitOffer() throws {
    let accounts = try (0..<4).map { try Account(uri: uri("Site \($0)")) }
    #expect(PopupLimitOffer(accounts: accounts.dropLast(), rules: Rules(Config())) == nil)
    #expect(PopupLimitOffer(accounts: accounts, rules: Rules(Config())) != nil)
    for isAccepted in [true, false] {
        let folder = try Scratch()
        let file = ConfigFile(path: folder["gets.toml"], stateFolder: folder.path)
        #expect(
            try PopupLimitOffer(accounts: accounts, rules: Rules(file.apply { _ in [.kind("pi", on: true)] }))
                != nil)
        let chosen = try file.apply { PopupLimitOffer.edits(to: $0, accepting: isAccepted) }
        #expect(chosen.notify.dailyBest == (isAccepted ? 5 : 0))
        #expect(PopupLimitOffer(accounts: accounts, rules: Rules(chosen)) == nil)
    }
}
