import Foundation
import TestSupport
import Testing

private let ada = "Acme|ada@example.com|975828"

private func picture(_ name: String) -> String { InventedExport("pictures/\(name).png").path }

extension TestDesktop {
    fileprivate func startPortal(answering arguments: String...) throws {
        let portal = try start([Checkout.root + "/Tests/Peers/screenshot_portal.py"] + arguments)
        try waitUntil("the portal is up: \(portal.err)") { portal.out.contains("ready") }
    }

    fileprivate func show(_ name: String) throws {
        try start(["display", "-geometry", "+300+200", picture(name)])
        try waitUntil("the picture is drawn") {
            try run([
                "bash", "-c", "import -window root png:- | convert - -negate png:- | zbarimg --nodbus -q -",
            ]).status == 0
        }
    }

    fileprivate func copy(_ file: String, as type: String) throws {
        try shell("xclip -selection clipboard -target \(type) '\(file)' >/dev/null 2>&1")
        try waitUntil("it is on the clipboard") {
            try run(["bash", "-c", "xclip -selection clipboard -out -target \(type) | cmp - '\(file)'"])
                .status == 0
        }
    }
}

@Test("A picture's account is added, and another code says what it is")
func image() throws {
    let desktop = try TestDesktop()
    let link = try desktop.run(["bash", "-c", "qrencode -o- https://example.org | checkem add --image -"])
    #expect(link.status == 1)
    #expect(link.err.contains("the QR code: this is a web link, not an account"))
    try desktop.must("checkem", "add", "--image", picture("screenshot-two-codes"))
    #expect(try desktop.summaries() == [ada])
}

@Test("The clipboard may hold a picture, a URI or a key, but not just words")
func clipboard() throws {
    let desktop = try TestDesktop()
    let folder = try Scratch()
    try desktop.copy(folder.write("words", "see you at the station tomorrow"), as: "UTF8_STRING")
    #expect(
        try desktop.checkem("add", "--clipboard", "--name", "x").err.contains(
            "the clipboard: this is plain text"))
    try desktop.copy(picture("transparent"), as: "image/png")
    try desktop.must("checkem", "add", "--clipboard")
    try desktop.copy(
        folder.write("uri", "\"otpauth://totp/Forge:bob?secret=NRSWOYLDPEWTAMBU\""), as: "UTF8_STRING")
    try desktop.must("checkem", "add", "--clipboard")
    try desktop.copy(folder.write("key", "nrqw ells mqwx gzld ojsx iljq gi"), as: "UTF8_STRING")
    try desktop.must("checkem", "add", "--clipboard", "--issuer", "Lab")
    #expect(try desktop.run(["xclip", "-selection", "clipboard", "-out"]).out == "")
    #expect(try desktop.summaries() == [ada, "Forge|bob|884078", "Lab||481446"])
}

@Test("Without a portal, the X display itself is read")
func xDisplay() throws {
    let desktop = try TestDesktop()
    #expect(try desktop.checkem("add", "--screen").err.contains("the screen: no QR code was found"))
    try desktop.show("inverted")
    try desktop.must("checkem", "add", "--screen")
    #expect(try desktop.summaries() == [ada])

    desktop.environment["WAYLAND_DISPLAY"] = "wayland-none"
    #expect(try desktop.checkem("add", "--screen").err.contains("the desktop gave no screenshot"))
}

@Test("The portal's screenshot is read and then gone")
func portal() throws {
    let desktop = try TestDesktop()
    let folder = try Scratch()
    try FileManager.default.copyItem(atPath: picture("normal"), toPath: folder["Screenshot é 1.png"])
    try desktop.startPortal(answering: "0", folder["Screenshot é 1.png"])
    try desktop.must("checkem", "add", "--screen")
    #expect(try desktop.summaries() == [ada])
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path).isEmpty)
}

@Test(
    "A screenshot that was cancelled or denied is not taken some other way",
    arguments: [("1", "declined"), ("2", "refused")])
func declinedPortal(response: String, word: String) throws {
    let desktop = try TestDesktop()
    try desktop.startPortal(answering: response)
    try desktop.show("inverted")
    let result = try desktop.checkem("add", "--screen")
    #expect(result.status == 1)
    #expect(result.err.contains(word))
    #expect(try desktop.summaries().isEmpty)
}

@Test("A camera's frames are watched until a transfer is whole")
func camera() throws {
    let desktop = try TestDesktop()
    let export = InventedExport("google.txt")
    let film =
        "while read -r part; do qrencode -o- \"$part\" | convert - -depth 8 pgm:-; done < '\(export.path)'"
    let result = try desktop.run(["bash", "-c", film + " | checkem add --camera --device /dev/stdin"])
    #expect(result.status == 0, "\(result.err)")
    #expect(result.err.contains("part 1 of 2; part 2 missing"), "\(result.err)")
    #expect(try desktop.summaries() == export.summaries)
}
