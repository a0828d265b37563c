import Foundation
import Icons
import TestSupport
import Testing

private let svg = #"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="4"/></svg>"#
private let note = "recovery 4711-0815\n\tsecond & <last>"
private let uuid = "3ae6f1ad-2e65-4ed2-a953-1ec0dff2386d"
private let newKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

extension TestDesktop {
    /// An Aegis vault of one account with every detail.
    fileprivate func writeVault() throws -> String {
        let entry: [String: Any] = [
            "type": "totp", "uuid": uuid, "issuer": "Acme", "name": "ada", "note": note, "favorite": true,
            "groups": ["g"], "icon": Data(svg.utf8).base64EncodedString(), "info": ["secret": key],
        ]
        let database = ["entries": [entry], "groups": [["uuid": "g", "name": "Work"]]]
        try JSONSerialization.data(withJSONObject: ["header": [:], "db": database]).write(
            to: URL(filePath: home + "/vault"))
        return home + "/vault"
    }

    fileprivate func shown(_ query: String) throws -> [String: Any] {
        try checkem("show", query, "--json").object
    }

    fileprivate func zip(_ files: [String: String]) throws -> String {
        let folder = "\(home)/\(UUID())"
        for (name, text) in files { try writeFile("\(folder)/\(name)", text) }
        try shell("cd \(folder); python3 -m zipfile --create ../archive.zip *")
        return home + "/archive.zip"
    }
}

@Test("Every detail comes in, is shown only where it should be, and goes out to a reader that is not ours")
func detailsThroughAndThrough() throws {
    let desktop = try TestDesktop()
    let result = try desktop.checkem("import", desktop.writeVault())
    #expect(result.lines.contains("With 1 note, 1 group, 1 favourite, 1 icon"))
    #expect(result.err.contains("delete it once"))
    #expect(try desktop.shown("acme")["note"] as? String == note)
    #expect(try desktop.must("checkem", "show", "acme").contains("recovery 4711-0815"))
    let row = try #require(
        desktop.checkem("list", "--group", "work", "--json", "--at", "@1700000000").rows.first)
    #expect(row["groups"] as? [String] == ["Work"])
    #expect(row["favourite"] as? Bool == true)
    #expect(row["expires"] as? Int == 1_700_000_010)
    #expect(try desktop.checkem("list", "--group", "wrok").err.contains("the groups are \"Work\""))

    let qr = "checkem qr acme -o - | zbarimg --nodbus -q --raw -"
    #expect(try desktop.shell(qr) == uri + "&issuer=Acme&algorithm=SHA1&digits=6&period=30")
    #expect(
        try !desktop.shell("checkem list; checkem list --json; checkem import --json ~/vault").contains(
            "4711-0815"))
    #expect(try !desktop.shell("checkem show acme; checkem show acme --json").contains(key))

    try desktop.must("checkem", "export", "--password-stdin", "-o", desktop.home + "/out", input: "pw")
    let peer = [Checkout.root + "/Tests/Peers/read_aegis.py", desktop.home + "/out"]
    let entry = try #require(desktop.run(peer, input: "pw").rows.first)
    #expect(entry["uuid"] as? String == uuid)
    #expect(entry["note"] as? String == note)
    #expect(entry["icon"] as? String == Data(svg.utf8).base64EncodedString())
}

@Test("Importing again fills in what an account lacks, and shows both notes once")
func fillingIn() throws {
    let desktop = try TestDesktop()
    try desktop.store(uri + "&checkem-note=mine", id: "old")
    let result = try desktop.checkem("import", desktop.writeVault())
    #expect(result.status == 0)
    #expect(result.out.contains("Filled in details or counters for 1 account"))
    #expect(try !desktop.checkem("import", desktop.writeVault()).out.contains("Filled in"))
    let shown = try desktop.shown("old")
    #expect(shown["note"] as? String == "mine\n\n" + note)
    #expect(shown["groups"] as? [String] == ["Work"])
}

@Test("Details are edited one by one, within their limits")
func editing() throws {
    let desktop = try TestDesktop()
    try desktop.store(uri, id: "a")
    try desktop.store("otpauth://totp/Bank:ada?secret=\(newKey)", id: "b")
    try desktop.must(
        "checkem", "edit", "a", "--alias", "ac", "--group", "Work", "--group", "R&D", "--favourite")
    try desktop.must("checkem", "edit", "a", "--note-stdin", input: "\u{FEFF}one\r\ntwo\r\n")
    try desktop.shell("convert -size 9x9 xc:red gif:- | checkem edit a --icon -")
    var shown = try desktop.shown("a")
    #expect(shown["alias"] as? String == "ac")
    #expect(shown["note"] as? String == "one\ntwo")
    #expect(shown["groups"] as? [String] == ["Work", "R&D"])
    #expect(try desktop.must("checkem", "export", "--plain").contains("image/png"))

    try desktop.writeConfig("[notify]\nmute-groups = ['work', 'Gone']")
    let check = try desktop.checkem("check")
    #expect(check.out.contains("\"work\" silences 1 account"))
    #expect(check.err.contains("\"Gone\", which no account"))
    let gets = try desktop.checkem("next", "--json", "--count", "30").rows
    #expect(Set(gets.map { "\($0["id"] ?? "") \($0["silenced"] ?? "")" }).isSubset(of: ["a muted", "b "]))
    #expect(gets.contains { $0["silenced"] != nil })

    let refusals = try [
        (desktop.checkem("edit", "b", "--alias", "AC"), "already stands for Acme"),
        (desktop.checkem("edit", "b", "--alias", String(repeating: "x", count: 1025)), "1 KiB"),
        (desktop.checkem("edit", "b", "--note-stdin", input: String(repeating: "x", count: 32769)), "32 KiB"),
        (desktop.checkem("edit", "b", "--icon", "/dev/zero"), "64 MiB"),
        (desktop.checkem("edit", "b", "--icon", "-", input: "<svg"), "not a picture"),
        (desktop.checkem("edit", "b", "--key", input: key), "already there, as Acme"),
    ]
    for (result, words) in refusals {
        #expect(result.status == 1, "\(result.err)")
        #expect(result.err.contains(words), "\(result.err)")
    }

    try desktop.must("checkem", "edit", "a", "--no-groups", "--no-favourite", "--alias", "", "--note-stdin")
    shown = try desktop.shown("a")
    #expect(shown["alias"] == nil)
    #expect(shown["groups"] as? [String] == [])
    #expect(shown["note"] as? String == "")
}

@Test("A new key keeps the account's settings and details, and the old one can be restored")
func newKeys() throws {
    let desktop = try TestDesktop()
    try desktop.store(uri + "&digits=8&checkem-note=mine", id: "a")
    try desktop.must("checkem", "edit", "a", "--key", input: newKey)
    #expect(try desktop.must("checkem", "code", "a", "--at", "@59") == "94287082")  // RFC 6238, appendix B
    #expect(try desktop.shown("a")["note"] as? String == "mine")
    try desktop.must("checkem", "restore", "acme")
    #expect(try desktop.summaries().contains { $0.hasSuffix("975828") })
}

@Test("A new key under an old name is pointed out, and on a terminal offered as its replacement")
func namesakes() throws {
    let desktop = try TestDesktop()
    try desktop.store(uri + "&checkem-alias=ac", id: "a")
    let terminal = try TestTerminal(desktop, "checkem add")
    try terminal.answer("Key or", with: "otpauth://totp/Acme:ada?secret=\(newKey)")
    try terminal.answer("Replace the old one", with: "y")
    try terminal.wait(for: "among the removed: see")
    #expect(try desktop.must("checkem", "code", "a", "--at", "@59") == "287082")
    #expect(try desktop.shown("a")["alias"] as? String == "ac")
    #expect(try desktop.checkem("list", "--removed", "--json").rows.count == 1)

    let piped = try desktop.checkem("add", input: uri)
    #expect(piped.status == 0)
    #expect(piped.err.contains("already there with another key, so both are kept"))
    #expect(try desktop.summaries().count == 2)
}

@Test("Importing again says how to fix a Steam account that was stored as TOTP, and fixes it when told to")
func fixingSteam() throws {
    let desktop = try TestDesktop()
    let ente = "otpauth://totp/Steam:g?secret=\(key)&issuer=Steam&digits=6&codeDisplay=%7B%7D"
    try desktop.store(ente, id: "s")
    let warning = try desktop.checkem("import", "--dry-run", "-", input: ente).err
    #expect(warning.contains("with this key, but as TOTP (SHA1, 6 digits, 30 s) where this source has Steam"))
    #expect(try desktop.summaries() == ["Steam|g|975828"])
    #expect(
        try desktop.must("checkem", "import", "--replace", "-", input: ente).hasPrefix("new key  Steam (g)"))
    #expect(try desktop.summaries() == ["Steam|g|66V2H"])
}

@Test("An icon pack gives its pictures to the accounts that have none")
func iconPack() throws {
    let desktop = try TestDesktop()
    try desktop.must("checkem", "import", desktop.writeVault())
    try desktop.store("otpauth://totp/Harbour%20Bank%20(work):ada?secret=\(newKey)", id: "b")
    let icons = #"{"icons": [{"filename": "svg/ü.svg", "issuer": ["acme", "HarbourBank"]}]}"#
    let pack = try desktop.zip(["pack.json": icons, "svg/ü.svg": svg + "<!-- pack -->"])
    #expect(try desktop.must("checkem", "icons", "import", pack) == "Gave 1 account an icon from the pack")
    #expect(
        try desktop.must("checkem", "export", "--plain").contains(
            Data((svg + "<!-- pack -->").utf8).base64EncodedString()))
    #expect(try desktop.must("checkem", "show", "b").contains("its own picture"))
    #expect(try desktop.checkem("import", pack).err.contains("checkem icons import"))
}

@Test("A zip gives what its files hold, and one that is no export, cut short or too large says so")
func archives() throws {
    let desktop = try TestDesktop()
    let mixed = try desktop.checkem("import", desktop.zip(["keys.txt": uri, "list.txt": "milk"]))
    #expect(mixed.status == 1)
    #expect(mixed.err.contains("list.txt: the format is not"))
    #expect(try desktop.summaries() == ["Acme|ada|975828"])
    let locked = InventedExport("more/raivo-otp-export.zip").path
    let refusals = try [
        (
            desktop.run(["bash", "-c", "head -c 150 ~/archive.zip | checkem import -"]),
            "damaged or cut short"
        ),
        (desktop.checkem("import", desktop.zip(["mimetype": "sheet"])), "save it as CSV"),
        (
            desktop.checkem("import", desktop.zip(["a": String(repeating: "a", count: 65 << 20)])),
            "limit of 64 MiB"
        ),
        (desktop.checkem("import", locked), "needs its password"),
        (desktop.checkem("import", "--password-stdin", locked, input: "guess"), "the password is wrong"),
        (
            desktop.checkem("import", "-", input: "<KeePassFile>\n<Root>hunter2"),
            "line 2: the XML is malformed"
        ),
        (desktop.checkem("import", "-", input: String(repeating: "<KeePassFile>", count: 65)), "64 levels"),
        (desktop.checkem("import", "-", input: "<?xml version='1.0'?><map/>"), "Android app's own settings"),
    ]
    for (result, words) in refusals {
        #expect(result.status == 1, "\(result.err)")
        #expect(result.err.contains(words), "\(result.err)")
    }
}

@Test("KeePassXC's own XML export is read, without its history and its bin")
func keePassXML() throws {
    let desktop = try TestDesktop()
    try desktop.shell(
        """
        cd; printf 'pw\\npw\\n' | keepassxc-cli import -q -p -t 100 '\(InventedExport("more/keepass-four-ways.xml").path)' db.kdbx
        echo pw | keepassxc-cli edit -q -u bob db.kdbx Native
        echo pw | keepassxc-cli rm -q db.kdbx KeeOtp
        echo pw | keepassxc-cli export -q db.kdbx >db.xml
        """)
    #expect(try desktop.checkem("import", desktop.home + "/db.kdbx").err.contains("export it as XML"))
    let result = try desktop.checkem("import", desktop.home + "/db.xml")
    #expect(result.status == 0)
    #expect(result.err.contains("(\"KeeOtp\"): it is in the other app's trash"))
    #expect(try desktop.summaries() == ["Modern|ada|812047", "Tray|ada|TPWTW", "Native|bob|763679"])
}

@Test("A PIN that the source lacks is asked for unseen, and without a terminal the account is skipped")
func askingForAPIN() throws {
    let desktop = try TestDesktop()
    try writeFile(desktop.home + "/link", "otpauth://yaotp/ada?secret=LA2V6KMCGYMWWVEW64RNP3JA3I")
    let piped = try desktop.checkem("import", desktop.home + "/link")
    #expect(piped.status == 1)
    #expect(piped.err.contains("its codes need a PIN"))
    let terminal = try TestTerminal(desktop, "checkem import ~/link")
    try terminal.answer("PIN of ada", with: "7586")
    #expect(try !terminal.wait(for: "Added 1 account").contains("7586"))
    #expect(try desktop.must("checkem", "code", "ada", "--at", "@1581064020") == "oactmacq")
}

@Test("A long import lists what is new, and only counts the rest")
func longImport() throws {
    let desktop = try TestDesktop()
    var random = SeededRandom(seed: 43)
    let list = try (0..<43).map { try random.account("Site \($0)").uri + "\n" }.joined()
    try desktop.must("checkem", "import", "-", input: list)
    #expect(
        try desktop.checkem("import", "-", input: list + uri).lines == [
            "new  Acme (ada)", "Added 1 account; 43 already there, 0 skipped",
        ])
}
