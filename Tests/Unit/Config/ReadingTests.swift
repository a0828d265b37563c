import Config
import Support
import TestSupport
import Testing

private func read(_ text: String) throws -> Config { try Config(toml: String(text: Array(text.utf8))) }

@Test("config/gets.toml is the built-in default")
func shippedDefault() throws {
    let shipped = try readFile(Checkout.root + "/config/gets.toml")
    #expect(shipped == Config.template)
    #expect(try read(shipped) == Config())
    #expect(try read("") == Config())
}

@Test("The default's commented lines are valid once uncommented")
func commentedLines() throws {
    let lines = Config.template.split(separator: "\n").map {
        $0.contains(" = ") || $0.contains("[[") ? $0.trimmingPrefix("# ") : $0
    }
    let config = try read(lines.joined(separator: "\n"))
    #expect(config.enabledKinds.first { $0.family == .custom }?.codes.count == 101)
    #expect(config.notify.quietHours.map(\.description) == ["23:00-07:00", "mon-fri 09:00-12:00"])
    #expect(config.notify.mute == ["Bank"])
    #expect(config.workers == 3)
}

@Test(
    "A config works as people type it",
    arguments: [
        "\u{FEFF}[gets]\r\nnear-sexts = true\r\n[notify]\r\nshow-code = false\r\nheads-up = \"90s\"\r\n",
        "[GETS]\nNear_Sexts = True\n[Notify]\nSHOW_CODE = FALSE\nheads_up = '1 Min 30 sec'",
        "gets.near-sexts\u{A0}= true\nnotify = { show-code = false, heads-up = \"1m30s\", quiet-hours = false }",
    ])
func asTyped(text: String) throws {
    var expected = Config()
    expected.switches["near-sexts"] = true
    expected.notify.showCode = false
    expected.notify.headsUp = 90
    #expect(try read(text) == expected)
}

@Test("Only bare words are fixed; strings and comments are left alone")
func strings() throws {
    #expect(
        try read("[notify] # True [[[\nmute = ['True', \"a\\\"False\", '''x\nTrue''']").notify.mute == [
            "True", "a\"False", "x\nTrue",
        ])
}

@Test(
    "A mistake is told with its line and its cause",
    arguments: [
        ("[gets]\n\npalindrom = true", 3, "did you mean \"palindrome\"?"),
        ("[notify]\nsond = true", 2, "did you mean \"sound\"?"),
        ("[notfy]", 1, "did you mean \"notify\"?"),
        ("pi = true", 1, "belongs under [gets]"),
        ("[gets]\nsound = true", 2, "belongs under [notify]"),
        ("[gets]\npi = true\nPI = false", 3, "already set on line 2"),
        ("[gets]\npi = \"yes\"", 2, "true or false"),
        ("[notify]\nheads-up = 5m", 2, "in quotes"),
        ("[notify]\nmute = [“Bank”]", 2, "straight quotes"),
        ("[notify]\nheads-up = \"3 weeks\"", 2, "such as \"5m\""),
        ("[notify]\nquiet-hours = \"25:00-07:00\"", 2, "23:00-07:00"),
        ("[notify]\nquiet-hours = [\n'1-2',\n'weekdays 9-5']", 4, "mon-fri"),
        ("[notify]\nmute = [\"\"]", 2, "account names"),
        ("[horizon]\nworkers = 0", 2, "from 1 to 256, got 0"),
        ("[horizon]\ndays = 367", 2, "from 2 to 366"),
        ("[icons]\nurl = \"file:///{domain}\"", 2, "https"),
        ("[[custom]]\nname = \"bond\"\ncodes = [007007]", 3, "needs quotes"),
        ("[[custom]]\nname = \"b\"\ncodes = [\n\"111111\",\n140389]", 5, "needs quotes"),
        ("[[custom]]\nname = \"b\"\ncodes = [??1337]", 3, "needs quotes"),
        ("[[custom]]\nname = \"b\"\ncodes = [\"1337\"]", 3, "six"),
        ("[[custom]]\nname = \"b\"\ncodes = [\"ı1337\"]", 3, "six"),
        ("[[custom]]\nname = \"Ultra_Rare\"", 2, "tier or a type"),
        ("\n[[custom]]\nname = \"b\"", 2, "needs \"codes\""),
        ("[gets\n", 1, "bad table header"),
        ("[gets]\npi = true\npi = true", 3, "already set further up"),
        ("[gets]\n[gets]", 2, "already set further up"), ("[gets]\npi = yes", 2, "must be true or false"),
    ])
func mistakes(text: String, line: Int, cause: String) {
    let error = #expect(throws: ConfigError.self) { try read(text) }
    #expect(error?.line == line)
    #expect(error?.problem.text.contains(cause) == true, "\(error?.problem.text ?? "")")
}

@Test("What would exhaust the stack or the processor is refused by its limit")
func limits() {
    let wild = "[[custom]]\nname = 'all'\ncodes = [" + String(repeating: "'??????',", count: 11) + "]"
    for text in [
        String(repeating: "a.", count: 400_000) + "a = 1", "a = " + String(repeating: "[", count: 65), wild,
    ] {
        #expect(
            #expect(throws: ConfigError.self) { try read(text) }?.problem.text.contains("limit of") == true)
    }
}

@Test("A length of time that would overflow is refused")
func endlessSpan() { #expect(Span.seconds(in: String(repeating: "4294967295d", count: 30_000)) == nil) }

@Test("No mutation of a config traps", arguments: 0..<4)
func mutations(seed: Int) {
    var random = SeededRandom(seed: seed)
    let pieces = [
        "\"", "'''", "[", "]]", "{", "\\", "\0", ".", "=", "\n", "#", "é", "0", "-", ",", "True", "\u{2028}",
    ]
    for _ in 0..<100 {
        var text = Array(
            "[gets]\npi = true\n[[custom]]\nname = \"b\"\ncodes = [\"??1337\"]\n[notify]\nheads-up = '5m'\n")
        for _ in 0..<random.int(1...3) {
            text.insert(contentsOf: random.pick(pieces), at: random.int(0...text.count))
        }
        #expect(ConfigReading(String(text), lastGood: "").mistakes.count <= 4)
        do { _ = try Config(toml: String(text)) } catch {
            #expect((1...12).contains(error.line))
            #expect(!error.problem.text.isEmpty)
        }
    }
}

@Test(
    "Quiet hours include their start and not their end, across midnight too",
    arguments: [
        ("23:00-07:00", [true, true, false, false]), ("7 – 23", [false, false, true, true]),
        ("22:59-24:00", [true, false, false, true]),
    ])
func quietHours(text: String, expected: [Bool]) throws {
    let hours = try #require(QuietHours(text))
    #expect(
        [23 * 3600, 7 * 3600 - 1, 7 * 3600, 23 * 3600 - 1].map { [hours].contains($0, in: utc) } == expected)
}

private let utc = LocalCalendar { _ in 0 }

@Test(
    "Quiet hours with days belong to the day on which they begin",
    arguments: [
        ("Mon-Fri 23:00-07:00", "mon-fri 23:00-07:00", [true, true, false, false]),
        ("sat, Sunday", "sat-sun", [false, true, true, false]),
        ("fri – mon 0-24", "mon,fri-sun", [true, true, true, true]),
        ("sun 22-2", "sun 22:00-02:00", [false, false, false, true]),
    ])
func quietDays(text: String, written: String, expected: [Bool]) throws {
    let hours = try #require(QuietHours(text))
    // 1 January 2027 is a Friday. These are 23:30 then, 01:00 and 23:30 on Saturday, and 01:00 on Monday.
    let times = [23.5, 25, 47.5, 73].map { 1_798_761_600 + Int($0 * 3600) }
    #expect(times.map { [hours].contains($0, in: utc) } == expected)
    #expect(hours.description == written)
    #expect(QuietHours(written) == hours)
}

@Test("A kind of the user's own may still be called what is now a type")
func customMoments() throws {
    #expect(
        try read("custom = [{ name = 'moments', codes = ['140389'] }]").enabledKinds.contains {
            $0.codes == [140389]
        })
}

@Test("Expected popups heed mute, quiet hours and the limit")
func expectedPopups() throws {
    var random = SeededRandom(seed: 1)
    let accounts = try [random.account("Acme"), random.account("Acme"), random.account("My Bank")]
    func perDay(_ notify: String) throws -> String {
        let config = try read("[notify]\n" + notify)
        return PopupLoad(Rules(config), accounts: accounts).total.rough
    }
    // Each account has 960 codes in eight hours. In a million, 834 are GETs by their digits and 34 are its own moments,
    // each pair of accounts has 1 twin, and the 110 ultra-rare codes bring a heads-up too.
    #expect(
        try [
            "", "heads-up = 'off'", "mute = 'bank'", "quiet-hours = ['12-8', '22-2']", "daily-best = 2",
            "daily-best = 1",
        ].map(perDay)
            == ["2.8", "2.5", "1.9", "1.4", "2.3", "1.1"])
}

@Test(
    "A stored daily-limit is read as daily-best",
    arguments: [
        ("daily-limit = 3", 3), ("daily_limit = 0", nil), ("daily-limit = 3\ndaily-best = 5", 5),
        ("daily-best = 0\ndaily-limit = 3", 0),
    ] as [(String, Int?)])
func storedLimit(lines: String, best: Int?) throws {
    #expect(try read("[notify]\n" + lines).notify.dailyBest == best)
}
