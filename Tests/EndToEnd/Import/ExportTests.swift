import Foundation
import TestSupport
import Testing

private let tenant =
    "otpauth://totp/Contoso:ada?secret=NRSWOYLDPEWTAMBU&issuer=Microsoft&algorithm=SHA1&digits=6&period=30&image=a%26b"

private func furnishedDesktop() throws -> TestDesktop {
    let desktop = try TestDesktop()
    try desktop.must("checkem", "import", "-", input: InventedExport("uris.txt").text() + tenant)
    return desktop
}

private func mode(of path: String) throws -> Int? {
    try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int
}

@Test(
    "Each export brings every field and the order to another keyring",
    arguments: ["--format=uris", "--plain", "--password-stdin"])
func roundTrip(option: String) throws {
    let old = try furnishedDesktop()
    let new = try TestDesktop()
    try old.must("checkem", "move", "Microsoft", "1")
    try old.must("checkem", "export", option, "-o", old.home + "/out", input: " pass word \n")
    try new.must("checkem", "import", "--password-stdin", old.home + "/out", input: " pass word ")
    let exported = try new.must("checkem", "export", "--format", "uris")
    #expect(exported.hasPrefix(tenant + "\n"))
    #expect(try exported == old.must("checkem", "export", "--format", "uris"))
    #expect(try new.summaries() == ["Microsoft|ada|884078"] + InventedExport("uris.txt").summaries)
}

@Test("A reader that is not ours opens the vault")
func independentReader() throws {
    let desktop = try furnishedDesktop()
    let path = desktop.home + "/vault.json"
    let terminal = try TestTerminal(desktop, "checkem export > ~/vault.json && echo finished")
    try terminal.answer("Password for the vault", with: "pässword")
    try terminal.answer("The same again", with: "pässword")
    try terminal.wait(for: "finished")
    #expect(try !readFile(path).contains("ada@example.com"))
    #expect(try !readFile(path).contains(key))

    let entries = try desktop.run([Checkout.root + "/Tests/Peers/read_aegis.py", path], input: "pässword")
        .rows
    try #require(
        entries.map { $0["issuer"] as? String } == ["Acme", "Café R&D", "Door", "Steam", "Microsoft"])
    #expect(entries.map { $0["type"] as? String } == ["totp", "totp", "hotp", "steam", "totp"])
    let infos = entries.map { ($0["info"] as? [String: Any] ?? [:]).mapValues { "\($0)" } }
    #expect(
        infos[1] == ["secret": "76ACAYLON52GQZLSEBVWK6I", "algo": "SHA256", "digits": "8", "period": "60"])
    #expect(
        infos[2] == [
            "secret": "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "algo": "SHA1", "digits": "6", "counter": "7",
        ])
}

@Test("A file is private, and is never replaced unasked or by a failed export")
func exportFile() throws {
    let desktop = try furnishedDesktop()
    let folder = try Scratch()
    let path = try folder.write("keys", "precious")
    #expect(try desktop.checkem("export", "--plain", "-o", path).status == 1)
    #expect(try desktop.checkem("qr", "door", "-o", path).status == 1)
    #expect(try desktop.checkem("export", "--force", "-o", path).err.contains("needs a password"))
    #expect(
        try desktop.checkem("export", "--force", "-o", path, "--password-stdin", input: "\n").err.contains(
            "is empty"))
    #expect(try desktop.checkem("export", "--format=uris", "--password-stdin", input: "x").status == 2)
    #expect(try folder.read("keys") == "precious")

    try desktop.must("checkem", "export", "--format=uris", "--force", "-o", path)
    #expect(try mode(of: path) == 0o600)
    #expect(try folder.read("keys").hasSuffix(tenant + "\n"))
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == ["keys"])
    #expect(try desktop.shell("checkem export --format=uris -o >(tail -n 1) | cat") == tenant)
}

@Test("An export that lacks an unreadable item says so, and fails")
func incompleteExport() throws {
    let desktop = try furnishedDesktop()
    try desktop.store("nonsense", id: "broken")
    let result = try desktop.checkem("export", "--format=uris")
    #expect(result.status == 1)
    #expect(result.lines.count == 5)
    #expect(result.err.contains("lacks 1 keyring item"))

    let folder = try Scratch()
    #expect(
        try desktop.checkem("export", "--plain", "--force", "-o", folder.write("good", "precious")).status
            == 1)
    #expect(try folder.read("good") == "precious")
}

@Test("An export that is killed in the middle of its write leaves nothing behind")
func killedExport() throws {
    let desktop = try furnishedDesktop()
    let folder = try Scratch()
    // The kernel kills a process that writes past this limit, which is 512 bytes.
    let result = try desktop.run([
        "sh", "-c", "ulimit -f 1; exec checkem export --plain -o \(folder["vault.json"])",
    ])
    #expect(result.status == 128 + SIGXFSZ)
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == [])
}

@Test("A piped password is its whole line, carriage returns and all")
func pipedPassword() throws {
    let desktop = try furnishedDesktop()
    let path = desktop.home + "/vault.json"
    try desktop.must("checkem", "export", "--password-stdin", "-o", path, input: "one\rtwo\r\n")
    #expect(
        try desktop.run([Checkout.root + "/Tests/Peers/read_aegis.py", path], input: "one\rtwo").rows.count
            == 5)
}

@Test("zbarimg reads an account's PNG")
func qrPicture() throws {
    let desktop = try furnishedDesktop()
    let path = desktop.home + "/code.png"
    let bare = tenant.replacing("&image=a%26b", with: "")
    try desktop.must("checkem", "qr", "microsoft", "--output", path)
    #expect(try desktop.must("zbarimg", "--nodbus", "--quiet", "--raw", path) == bare)
    #expect(try mode(of: path) == 0o600)
    #expect(
        try desktop.must("checkem", "qr", "microsoft")
            == desktop.must("qrencode", "-8", "-lM", "-tUTF8", input: bare))
}

@Test("A redirected export is for its owner alone, and a list has no HOTP code")
func nothingLiesAbout() throws {
    let desktop = try TestDesktop()
    try desktop.store("otpauth://hotp/Door:ada?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&counter=0", id: "door")
    #expect(try desktop.shell("umask 022; checkem export --plain > ~/keys; stat -c %a ~/keys") == "600")
    #expect(try desktop.must("checkem", "list").contains("••••••"))
    try desktop.must("checkem", "edit", "door", "--counter", "3")
    #expect(try desktop.must("checkem", "code", "door") == "969429")  // RFC 4226, appendix D
}
