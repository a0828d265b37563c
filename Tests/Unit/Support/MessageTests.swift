import Support
import Testing
import Wording

@Test("Labels are filled with text, with grouped numbers and with other messages")
func labels() {
    let message = Message("{name}: {size} {when}", ["name": "Acme", "size": 1200, "when": Message("today")])
    #expect(message.text == "Acme: 1,200 today")
}

@Test("The count chooses the plural", arguments: [(0, "0 keys"), (1, "1 key"), (2, "2 keys")])
func plurals(count: Int, text: String) {
    #expect(Message("{count} key", plural: "{count} keys", ["count": count]).text == text)
}

@Test("Braces in a value stay text")
func bracesInValues() {
    #expect(Message("{first} {second}", ["first": "{second}", "second": "}{"]).text == "{second} }{")
}

@Test("A failure's JSON holds no English, and gives the same words after decoding")
func failureRoundTrip() throws {
    let failure = Failure(.timedOut, ["count": 1200]).at(.cannotReadCamera, ["path": "/dev/video0"])
    let json = try JSON.encode(failure, style: .line)
    #expect(
        json == #"{"cause":{"code":"timedOut","values":{"count":1200}},"#
            + #""places":[{"code":"cannotReadCamera","values":{"path":"/dev/video0"}}]}"#)
    let decoded = try JSON.decode(Failure.self, from: json)
    #expect(decoded.message == "cannot read the camera /dev/video0: there was no answer in 1,200 seconds")
    #expect(decoded.remedy == .chooseCamera)
}

@Test("A code from a later version decodes as another failure")
func unknownCode() throws {
    let json = #"{"cause":{"code":"notInventedYet","values":{"count":1}},"places":[]}"#
    #expect(try JSON.decode(Failure.self, from: json).code == .other)
}

@Test("What was being done gives the hint, where the cause has none")
func hintOfPlace() {
    let failure = Failure(.noAnswer).at(.cameraForbidden, ["path": "/dev/video0"])
    #expect(failure.hint == #"join the group "video""#)
}

@Test("A list that was cut short says how much is left out")
func shortenedList() {
    let failure = Failure(.severalMatches, ["count": 3, "query": "a", "accounts": "\n  id  A", "more": 2])
    #expect(failure.message == "3 accounts match a:\n  id  A\n  and 2 more")
}

@Test("A place in JSON is named by its keys and entries")
func placeInJSON() {
    let failure = #expect(throws: Failure.self) {
        try JSON.decode([String: [Int]].self, from: #"{"a":[1,""]}"#)
    }
    #expect(failure?.message == #""a", entry 2 has the wrong kind of value"#)
}

/// A language that runs from the right, with its own word order, plurals and numbers.
private struct Mirrored: Language {
    let isRightToLeft = true
    let catalogue = [
        "{code} in {path}": "{path} שם {code}", "{sentence}.": "{sentence}!", "{count} key": "זוג",
    ]

    func translate(_ singular: String, plural: String, count: UInt) -> String {
        singular == plural || count == 2 ? catalogue[singular] ?? singular : plural
    }
    func format(_ number: Int) -> String { "#\(number)" }
    func format(tenths: Int) -> String { "\(tenths)/10" }
}

@Test("Among words that run from the right, a code and a path are marked to keep their order")
func rightToLeft() {
    let message = Message("{code} in {path}", ["code": "123 456", "path": "~/a"])
    #expect(message.text(in: Mirrored()) == "\u{200F}\u{200E}~/a\u{200E} שם \u{200E}123 456\u{200E}")
    #expect(Message.verbatim("123 456").text(in: Mirrored()) == "123 456")
}

@Test("The language chooses the plural, and writes the numbers")
func languagesOwnForms() {
    func keys(_ count: Int) -> Message { Message("{count} key", plural: "{count} keys", ["count": count]) }
    #expect(keys(2).text(in: Mirrored()) == "\u{200F}זוג")
    #expect(keys(1200).text(in: Mirrored()) == "#1200 keys")
    #expect(Message("{odds}", ["odds": Message.Value.rough(2.54)]).text(in: Mirrored()) == "25/10")
}

@Test(
    "A sentence gets a capital and one full stop",
    arguments: [
        ("it is empty", "It is empty."), ("did you mean pi?", "Did you mean pi?"),
        ("gets.toml is bad", "gets.toml is bad."),
        ("密码错误。", "密码错误。"),
    ])
func sentences(words: String, expected: String) { #expect(Message.verbatim(words).sentence.text == expected) }
