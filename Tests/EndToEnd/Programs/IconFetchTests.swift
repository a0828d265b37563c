import Accounts
import Foundation
import Icons
import Platform
import TestSupport
import Testing

@testable import checkem_icon

@Test("Icons are fetched only after a yes, lose their background, and are never a placeholder")
func fetching() throws {
    let desktop = try TestDesktop()
    let server = try IconServer(for: desktop)
    for (index, issuer) in ["Acme", "Globe", "Missing", "Broken", "Mine"].enumerated() {
        try desktop.store(
            "otpauth://totp/\(issuer):ada@private.example?secret=JBSWY3DPEHPK3PX\(index + 2)", id: issuer)
    }
    try writeFile(desktop.home + "/.config/checkem/icons/mine.svg", "<svg/>")
    try server.serveLogo(of: "acme.com", colour: "red")
    for domain in ["globe.com", "no-such-site.invalid"] { try server.serveLogo(of: domain, colour: "grey") }
    try server.folder.write("broken.com", "<html>Sign in to this network</html>")

    let unasked = try desktop.checkem("icons", "fetch")
    #expect(unasked.status == 1)
    #expect(unasked.err.contains("This tells 127.0.0.1"))
    #expect(server.requests == [])

    let fetched = try desktop.checkem("icons", "fetch", "--yes")
    #expect(fetched.lines == ["Fetched acme.com", "No icon for globe.com", "No icon for missing.com"])
    #expect(fetched.status == 1)
    #expect(fetched.err.contains("error: broken.com: the service sent no picture"))
    #expect(
        server.requests == ["no-such-site.invalid", "acme.com", "broken.com", "globe.com", "missing.com"])
    let cache = desktop.home + "/.cache/checkem"
    #expect(try desktop.shell("find \(cache) -type f").wholeMatch(of: #/.*/pictures/[0-9a-f]{32}/#) != nil)
    let acme = try Account(uri: desktop.lookUp(id: "Acme"))
    try desktop.must("cp", "-r", cache, desktop.home + "/cache")
    let icon = try #require(PictureFolder(Locations(under: desktop.home)).read(.fetched, of: acme))
    try Data(icon).write(to: URL(filePath: desktop.home + "/acme.png"))
    // The corner, the ring, and the white inside it.
    let format = "%[hex:p{0,0}] %[hex:p{32,12}] %[hex:p{32,32}]"
    #expect(
        try desktop.must("identify", "-format", format, desktop.home + "/acme.png")
            == "00000000 FF0000FF FFFFFFFF")

    #expect(try desktop.must("checkem", "icons", "fetch", "acme") == "There are no icons left to fetch")
    #expect(try desktop.must("checkem", "icons", "fetch", "acme", "--again", "--yes") == "Fetched acme.com")
}

@Test("A rim that was blended with white becomes translucent, and a coloured background stays")
func backgrounds() {
    let white = Bitmap.Pixel(repeating: 255)
    let pink = Bitmap.Pixel(255, 127, 127, 255)
    let blue = Bitmap.Pixel(0, 0, 255, 255)
    func dot(_ centre: Bitmap.Pixel, on page: Bitmap.Pixel) -> Bitmap {
        Bitmap(width: 3, pixels: (0..<9).map { $0 == 4 ? centre : page })
    }
    var onWhite = dot(pink, on: white)
    var onBlue = dot(white, on: blue)
    onWhite.clearWhiteBackground()
    onBlue.clearWhiteBackground()
    #expect(onWhite == dot(Bitmap.Pixel(255, 0, 0, 128), on: .zero))
    #expect(onBlue == dot(white, on: blue))
}
