import Accounts
import OpenVault
import Platform
import TestSupport
import Testing

@Test(
    "A dying code is waited out, unless it has only just begun",
    arguments: [(30, 926, nil), (30, 927, 930), (30, 929, 930), (2, 900, nil), (2, 901, 902)]
        as [(Int, Int, Int?)])
func dyingCodes(period: Int, now: Int, wait: Int?) throws {
    let account = try Account(uri: "otpauth://totp/x?secret=GEZDGNBVGY3TQOJQ&period=\(period)")
    let marks = TakenMarks(Locations(under: "/nonexistent"))
    #expect(try FreshnessRule(leastSeconds: 3).timeToWaitFor(account.info, now: now, marks: marks) == wait)
}

@Test("Each code is fresh once")
func freshCodes() throws {
    let scratch = try Scratch()
    let account = try Account(uri: "otpauth://totp/x?secret=GEZDGNBVGY3TQOJQ")
    let waits = try [900, 910, 930, 930].map {
        try FreshnessRule(mustBeUntaken: true).timeToWaitFor(
            account.info, now: $0, marks: TakenMarks(Locations(under: scratch.path)))
    }
    #expect(waits == [nil, 930, nil, 960])
}

@Test("Menus put first what was used last, from a record that stays small and names nothing")
func recentUse() throws {
    let keyring = try MemoryKeyring(current: [
        ("a", uri("Acme")), ("b", uri("Bank")), ("c", uri("Cloud") + "&checkem-favourite=1"),
    ])
    let accounts = try keyring.context.open().accounts
    for index in [1] + Array(repeating: 0, count: 250) {
        try keyring.context.takeCode(
            of: accounts[index], from: keyring.context.open(), CodeRequest(copies: false)
        ) { _ in }
        if index == 1 { #expect(keyring.context.orderedByUse(accounts).map(\.id) == ["b", "c", "a"]) }
    }
    #expect(keyring.context.orderedByUse(accounts).map(\.id) == ["a", "b", "c"])
    #expect(try keyring.listing() == ["a Acme", "b Bank", "c Cloud"])
    #expect(
        try readFile(keyring.context.locations.path(of: .recentUse)).wholeMatch(of: #/([0-9a-f]+\n){1,200}/#)
            != nil)
}
