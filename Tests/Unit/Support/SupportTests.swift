import Support
import Testing
import Wording

/// Central Europe in 2027: summer time from 28 March to 31 October, each at 01:00 UTC.
private let berlin = LocalCalendar { (1_806_195_600..<1_824_944_400).contains($0) ? 7200 : 3600 }

// Expected values are from GNU date.
@Test(
    "Times are read as people write them",
    arguments: [
        ("@1700000000", 1_700_000_000), ("2023-11-14T22:13:20Z", 1_700_000_000),
        ("20231114T221320z", 1_700_000_000),
        ("2023-11-14T17:13:20.5-05:00", 1_700_000_000), ("2023-11-15 03:43:20 +0530", 1_700_000_000),
        (" 2023-11-14 23:13:20 ", 1_700_000_000), ("2023-11-14 9:05", 1_699_949_100),
        ("2023-11-14", 1_699_916_400),
        ("2027-07-01", 1_814_392_800), ("2027-03-28 02:30", 1_806_195_600),
        ("2027-10-31 02:30", 1_824_942_600),
    ])
func times(typed: String, expected: Int) { #expect(berlin.time(from: typed) == expected) }

@Test(
    "What is no time is refused",
    arguments: [
        "", "soon", "@-1", "@99999999999999999999", "2023-02-30", "2023-11-14T25:00", "14/11/2023",
        "1700000000", "2023-11-14x",
    ])
func nonTimes(typed: String) { #expect(berlin.time(from: typed) == nil) }

@Test(
    "Days are as long as daylight saving makes them",
    arguments: [(1_806_195_600, 23), (1_824_944_400, 25), (1_700_000_000, 24)])
func dayLengths(time: Int, hours: Int) {
    let day = berlin.day(of: time)
    #expect(berlin.start(ofDay: day + 1) - berlin.start(ofDay: day) == hours * 3600)
}

@Test("A day whose midnight is skipped starts at the jump")
func skippedMidnight() {
    let calendar = LocalCalendar { $0 < 864_000 ? 0 : 3600 }
    #expect(calendar.start(ofDay: 10) == 864_000)
    #expect(calendar.format(864_000, "%H:%M") == "01:00")
}

@Test("A byte order mark and any line ends make no difference")
func lineEnds() throws { #expect(try String(text: Array("\u{FEFF}é€\r\nb\rc".utf8)) == "é€\nb\nc") }

@Test(
    "Other encodings are refused, with the way to convert them",
    arguments: [[0x7A, 0xEB], [0x41, 0, 0x42, 0]] as [[UInt8]])
func otherEncodings(bytes: [UInt8]) {
    let failure = #expect(throws: Failure.self) { try String(text: bytes) }
    #expect(failure?.message == "line 1 is not UTF-8")
    #expect(failure?.hint?.contains("iconv") == true)
}

@Test("Users' text cannot act on a terminal ")
func inertText() {
    #expect("a\u{1B}[2J\u{9B}\u{202E}\n".printable == "a\u{FFFD}[2J\u{FFFD}\u{FFFD}\u{FFFD}")

}

@Test(
    "Malformed JSON is told by its line, and never quoted",
    arguments: [
        ("[1,\n2,\nKEY]", "line 3: there is text outside straight quotation marks"),
        ("[\n“a”]", "line 2: there is text outside straight quotation marks"),
        ("{\"a\": -1.5e3\n\"b\": null}", "line 2: a comma or a colon is missing"),
        ("[\"a\\\",\n\"b\"]", "line 1: a closing quotation mark is missing"),
        ("[[true],\n[false}]", "line 2: a bracket has no partner"),
        ("[1,\n2", "line 2: the JSON is cut short"),
        ("[1,,2]", "the JSON is malformed, or not of the expected shape"),
        ("[\"\\\\\", \"]\"]", "entry 1 has the wrong kind of value"),
    ])
func malformedJSON(text: String, message: String) {
    let failure = #expect(throws: Failure.self) { try JSON.decode([Int].self, from: text) }
    #expect(failure?.message == message)
}

@Test("JSON for the keyring is one line of ASCII, and nesting is bounded")
func json() throws {
    #expect(try JSON.encode(["é\n😀"], style: .ascii) == #"["\u00e9\n\ud83d\ude00"]"#)
    let failure = #expect(throws: Failure.self) {
        try JSON.decode([Int].self, from: String(repeating: "[", count: 513))
    }
    #expect(failure?.message.contains("limit of 512") == true)
    #expect(try JSON.decode([String].self, from: "[\"\\\"\(String(repeating: "[", count: 99))\"]").count == 1)
}

@Test(
    "Durations are spoken roundly",
    arguments: [
        (1.0, "1 second"), (89, "89 seconds"), (300, "5 minutes"), (354, "6 minutes"), (3600, "1 hour"),
        (5400, "90 minutes"), (864_000, "10 days"),
    ])
func durations(seconds: Double, words: String) { #expect(Message.duration(seconds: seconds).text == words) }
