import Gets
import Support
import TestSupport
import Testing

private func entry(_ code: String, time: Int = 30, name: String = "ada", account: String? = "a1") -> Catch {
    Catch(time: time, code: code, kind: "sexts", issuer: "Äcme\n", name: name, account: account)
}

@Test("A GET is caught once, whatever its account is called by then")
func once() {
    var collection = CatchCollection([entry("555555")])
    let again = [
        entry("555555", name: "renamed"), entry("555555", account: nil), entry("555555", account: "b2"),
        entry("555555", time: 60),
    ]
    #expect(again.map { collection.insert($0) } == [false, false, true, true])
}

@Test("A code counts once for every kind that it belongs to")
func progress() {
    let progress = CatchCollection([entry("555555"), entry("12555555", time: 60), entry("255555")]).progress(
        in: Catalogue())
    let caught = Dictionary(
        uniqueKeysWithValues: progress.filter { $0.caught > 0 }.map { ($0.kind.name, $0.caught) })
    #expect(
        caught == [
            "sexts": 1, "repeated-twos": 1, "quints": 2, "near-sexts": 1, "palindrome": 1,
            "repeated-threes": 1, "quads": 2, "trips": 2,
        ])
    #expect(progress.rarest?.entry == entry("555555"))
}

@Test("Format 1 of the keyring item stays as it was released")
func storedFormat() throws {
    let text =
        #"{"accounts":[{"account":"a1","issuer":"\u00c4cme\n","name":"ada"}],"catches":[[30,"000000","sexts",0]],"version":1}"#
    #expect(try StoredCatches.decode(text) == [entry("000000")])
    #expect(try StoredCatches.encode([entry("000000")]) == text)
}

@Test(
    "A damaged or newer item is an error",
    arguments: [
        #"{"version":2}"#, #"{"version":1,"accounts":[],"catches":[[30,"555555","sexts",0]]}"#,
        #"{"version":1,"acc"#,
    ])
func unreadableItem(text: String) { #expect(throws: Failure.self) { try StoredCatches.decode(text) } }

@Test("A catch counts for a moment only if it was caught as one, and an old catch counts for a new kind")
func momentsAndNewKinds() {
    let echo = Catch(time: 60, code: "482913", kind: "echo", issuer: "A", name: "a", account: nil)
    let progress = CatchCollection([entry("123321"), echo]).progress(in: Catalogue())
    #expect(progress.filter { $0.caught > 0 }.map(\.kind.name) == ["echo", "pyramid", "palindrome"])
    #expect(!progress.contains { $0.isComplete })
}

@Test(
    "A reward is a new kind, a step, a finished set or nothing new",
    arguments: [
        ([], "sexts", "New kind: Sextuples!"), (["111111", "255555"], "sexts", "Sextuples: 2 of 10"),
        (["555555"], "sexts", "Sextuples, once more"),
        ("012346789".map { String(repeating: $0, count: 6) }, "sexts", "Set complete: Sextuples!"),
        (["555555"], "echo", "New kind: Echo!"),
    ])
func rewards(owned: [String], kind: String, headline: String) throws {
    let caught = CaughtCodes(owned.map { entry($0) })
    #expect(try caught.reward(for: "555555", of: Catalogue().kinds(named: kind)[0]).title.text == headline)
}

@Test("A catch may be shared once no site would take its code")
func sharing() throws {
    var random = SeededRandom(seed: 2)
    let slow = try random.account(period: 3600)
    let catches = [Catch(time: 0, code: "555555", kind: "sexts", of: slow), entry("111111", time: 0)]
    #expect([119, 120, 3659, 3660].map { catches.expired(at: $0, among: [slow]).count } == [0, 1, 1, 2])
}
