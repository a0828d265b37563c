import Foundation
import Icons
import TestSupport
import Testing

let key = "MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"
let uri = "otpauth://totp/Acme:ada?secret=\(key)"

extension TestDesktop {
    /// "issuer|name|code" for each account in the keyring, in order.
    func summaries() throws -> [String] {
        try checkem("list", "--json", "--at", "@\(ExpectedAccount.time)").rows.map { row in
            ["issuer", "name", "code"].map { row[$0] as? String ?? "" }.joined(separator: "|")
        }
    }
}

extension TestTerminal {
    func answer(_ question: String, with line: String) throws {
        try wait(for: question)
        try press(line, "Enter")
    }
}

extension Child.Output {
    /// How many were added, were duplicates and were skipped.
    var tally: [Int?] { ["added", "duplicates", "skipped"].map { (object[$0] as? [Any])?.count } }
}

private func list(of count: Int) throws -> (text: String, summaries: [String]) {
    var random = SeededRandom(seed: count)
    let accounts = try (0..<count).map { try random.account("Site \($0)") }
    return (accounts.map { $0.uri + "\n" }.joined(), try accounts.map { try $0.summary })
}

@Test("Every format goes into the keyring, and the same accounts only once")
func everyFormat() throws {
    let desktop = try TestDesktop()
    let files = InventedExport.all.map(\.path)
    let entries = InventedExport.all.flatMap(\.summaries).count
    let result = try desktop.run(
        ["checkem", "import", "--json", "--password-stdin"] + files, input: InventedExport.password + "\r\n")
    #expect(result.status == 0, "\(result.err)")
    #expect(result.tally == [4, entries - 4, 0], "\(result.err)")
    #expect(try desktop.summaries() == InventedExport("uris.txt").summaries)
    let reminded = InventedExport.all.filter {
        result.err.contains("\($0.path) holds your keys unencrypted; delete it")
    }
    #expect(reminded.map(\.path) == InventedExport.all.filter { !$0.isEncrypted }.map(\.path))
}

@Test("A partial import adds the rest, names the line and not its key, and fails")
func partialImport() throws {
    let desktop = try TestDesktop()
    let text =
        "\(uri)\notpauth://totp/Acme:bob?secret=NOT1BASE0\n\(uri.replacing("ada", with: "\u{1B}[2Jeve"))\n"
    let result = try desktop.checkem("import", "-", desktop.home + "/missing", input: text)
    #expect(result.status == 1)
    #expect(
        result.lines == [
            "new            Acme (ada)", "already there  Acme (\u{FFFD}[2Jeve), as Acme (ada)",
            "Added 1 account; 1 already there, 1 skipped",
        ])
    #expect(result.err.contains("skipped standard input: line 2: character 4 of the key is not"))
    #expect(result.err.contains("missing: no such file"))
    #expect(!result.err.contains("NOT1"))
    #expect(try desktop.summaries() == ["Acme|ada|975828"])

    let mistaken = try desktop.checkem("import", "--json", uri)
    #expect(mistaken.status == 1)
    #expect(!(mistaken.out + mistaken.err).contains(key))
}

@Test("Importing again changes no name, and a counter only goes forward")
func importingAgain() throws {
    let desktop = try TestDesktop()
    for (name, counter, expected) in [("bob", 3, "969429"), ("eve", 1, "969429"), ("eve", 9, "520489")] {
        try desktop.must(
            "checkem", "import", "-",
            input: "otpauth://hotp/Door:\(name)?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&counter=\(counter)")
        #expect(try desktop.summaries() == ["Door|bob|\(expected)"])  // RFC 4226, appendix D
    }
}

@Test("A dry run changes nothing, and needs no keyring")
func dryRun() throws {
    let desktop = try TestDesktop()
    let file = InventedExport("uris.txt").path
    try desktop.store(uri, id: "work")
    #expect(try desktop.checkem("import", "--dry-run", "--json", file).tally == [3, 1, 0])
    #expect(try desktop.summaries().count == 1)
    try desktop.control("stop keyring")
    let result = try desktop.checkem("import", "--dry-run", file)
    #expect(result.status == 0)
    #expect(!result.err.contains("keyring"))
    #expect(result.lines.last == "Would add 4 accounts; 0 already there, 0 skipped")
    #expect(try desktop.checkem("import", file).status == 1)
}

@Test("Screenshots of a transfer complete each other, and a missing one is named")
func transferScreenshots() throws {
    let desktop = try TestDesktop()
    let export = InventedExport("google.txt")
    let pictures = try export.text().split(separator: "\n").enumerated().map { index, part in
        try desktop.must("qrencode", "-o", "\(desktop.home)/\(index).png", input: String(part))
        return "\(desktop.home)/\(index).png"
    }
    let partial = try desktop.checkem("import", "--dry-run", pictures[1])
    #expect(partial.status == 1)
    #expect(partial.err.contains("part 2 of 2; part 1 missing"))
    try desktop.must("checkem", "import", pictures[0], pictures[1])
    #expect(try desktop.summaries() == export.summaries)
}

@Test("No password, a wrong one, damage and an unknown format are told apart")
func distinctFailures() throws {
    let desktop = try TestDesktop()
    let vault = InventedExport("aegis-encrypted.json")
    let results = try [
        (desktop.checkem("import", vault.path), "this Aegis export needs its password"),
        (desktop.checkem("import", "--password-stdin", vault.path, input: "guess"), "the password is wrong"),
        (desktop.checkem("import", "-", input: String(vault.text().prefix(500))), "the file is damaged"),
        (desktop.checkem("import", "-", input: "milk, eggs"), "the format is not one that checkem knows"),
    ]
    for (result, words) in results {
        #expect(result.status == 1, "\(result.err)")
        #expect(result.out.isEmpty, "\(result.err)")
        #expect(result.err.contains(words), "\(result.err)")
    }
}

@Test("On a terminal the password is asked for unseen, and again after a wrong one")
func askingForThePassword() throws {
    let desktop = try TestDesktop()
    let vault = InventedExport("aegis-encrypted.json")
    let terminal = try TestTerminal(desktop, "cp '\(vault.path)' ~/vault && cd && checkem import vault")
    try terminal.answer("Password for", with: "guess")
    try terminal.answer("is wrong\nPassword for", with: InventedExport.password)
    let screen = try terminal.wait(for: "Added 4 accounts")
    #expect(!screen.contains("guess"))
    #expect(!screen.contains(InventedExport.password))
}

@Test("An import that is killed is finished by the next")
func interruption() throws {
    let desktop = try TestDesktop()
    let list = try list(of: 80)
    let first = try desktop.start(["checkem", "import", "-"], input: list.text)
    try waitUntil("some are stored") { try !desktop.summaries().isEmpty }
    first.signal(SIGKILL)
    try first.wait()
    try desktop.must("checkem", "import", "-", input: list.text)
    #expect(try desktop.summaries() == list.summaries)
}

@Test("A partial import that brings many popups hints at a limit too")
func partialImportHint() throws {
    let output = try TestDesktop().checkem(
        "import", "-", input: list(of: 20).text + "\notpauth://motp/x?secret=ab")
    #expect(output.status == 1)
    #expect(output.err.contains("daily-best = 5"))
}

@Test("KeePassXC keeps all of 200 accounts, and the wait shows its progress")
func keePassXC() throws {
    let desktop = try TestDesktop()
    let list = try list(of: 200)
    try desktop.useKeePassXC()
    try writeFile(desktop.home + "/list.txt", list.text)
    let terminal = try TestTerminal(desktop, "checkem import ~/list.txt")
    try terminal.wait(for: "Storing 200 accounts █")
    try waitUntil("the import ends", seconds: 600) { try terminal.screen.contains("already there,") }
    #expect(try terminal.screen.contains("Added 200 accounts"))
    #expect(try desktop.summaries() == list.summaries)
}

@Test("Input past a limit is refused within 400 MB of memory")
func limits() throws {
    let desktop = try TestDesktop()
    let vault = InventedExport("ente-encrypted.json").path
    let inputs = [
        ("cat /dev/zero", "limit of 64 MiB"),
        ("yes '\(uri)' | head -c 30M", "limit of 10,000 accounts"),
        ("echo '{\"elements\": ['; yes '{},' | head -n 3000000; echo '{}]}'", "limit of 10,000 accounts"),
        ("yes '[' | head -n 1000", "limit of 512 levels"),
        ("sed s/65536/2147483648/ '\(vault)'", "limit of 2 GiB"),
        ("printf 'P5\\n30000 30000\\n255\\n'; head -c 1M /dev/zero", "limit of 100 megapixels"),
    ]
    for (source, words) in inputs {
        let result = try desktop.run([
            "bash", "-c", "{ \(source); } | (ulimit -d 400000; checkem import --dry-run -)",
        ])
        #expect(result.status == 1, "\(result.err)")
        #expect(result.err.contains(words), "\(result.err)")
    }
}
