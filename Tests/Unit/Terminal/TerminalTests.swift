import Arguments
import Terminal
import Testing
import Wording

private let offset = Option("offset", letter: "o", value: "N", "shift")
private let by = Option("by", value: "WHAT", .oneOf(["rarity", "type"]), "group")
private let program = Command(
    "app", "test",
    subcommands: [
        Command("code", "show", operands: [Operand("QUERY", .one, .account)], options: [offset, by]) { _ in },
        Command("add", "take", options: [Option("image", value: "FILE", .file, "read")]) { _ in },
    ])

@Test(
    "Options are read in every usual spelling",
    arguments: [
        ["code", "x", "--offset", "-1"], ["code", "--offset=-1", "x"], ["code", "-o", "-1", "--", "x"],
        ["code", "-o-1", "x"],
    ])
func spellings(words: [String]) throws {
    let invocation = try Invocation(words, for: program)
    #expect(invocation.operands == ["x"])
    #expect(try invocation.integer(offset, in: -1...1) == -1)
}

@Test(
    "Misuse is explained, and a pasted key is never repeated",
    arguments: [
        (["cod"], "unknown command \"cod\"; did you mean \"code\"?"), (["code"], "QUERY is missing"),
        (["code", "x", "--ofset=1"], "unknown option \"--ofset\"; did you mean \"--offset\"?"),
        (["code", "x", "--offset"], "--offset needs N"),
        (["code", "x", "--by", "z"], "--by must be one of rarity, type"),
        (["add", "code.png"], "\"app add\" takes no arguments; did you leave out --image?"),
        (["JBSWY3DPEHPK3PXP"], "unknown command"), ([], "\"app\" needs a command"),
    ])
func misuse(words: [String], message: String) {
    #expect(#expect(throws: Misuse.self) { try Invocation(words, for: program) }?.failure.message == message)
}

@Test("Columns line up wide characters and combining marks")
func columns() {
    let rows: [[Styled]] = [["日本語", "1"], ["e\u{301}\u{1B}", "2"]]
    #expect(
        rows.map { Columns(fitting: rows).line($0).rendered(colour: false) } == [
            "日本語  1", "e\u{301}\u{FFFD}      2",
        ])
    #expect(Styled("日本語").fitted(to: 4).rendered(colour: false) == "日… ")
}

@Test("Keys are read, and unknown sequences are dropped whole")
func keys() {
    let keys = Key.keys(in: Array("é\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{7F}\r\u{1B}".utf8))
    #expect(keys == [.character("é"), .up, .down, .backspace, .enter, .escape])
}
