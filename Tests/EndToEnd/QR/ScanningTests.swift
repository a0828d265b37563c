import Formats
import Foundation
import Helpers
import Icons
import Import
import Platform
import Support
import TestSupport
import Testing
import Wording

private let ada = "Acme|ada@example.com|975828"

private func picture(_ name: String) throws -> [UInt8] { try InventedExport("pictures/\(name).png").bytes() }

private func output(of command: String..., input: [UInt8]) throws -> [UInt8] {
    let outcome = try Subprocess.run(command, input: input)
    try #require(outcome.succeeded, "\(outcome.complaint)")
    return outcome.output
}

/// One frame of a camera's stream, drawn by other programs than ours.
private func frame(showing text: String) throws -> [UInt8] {
    let code = try output(of: "qrencode", "-s5", "-o-", input: Array(text.utf8))
    return try output(
        of: "convert", "-", "-rotate", "12", "-blur", "0x1", "+level", "20%,70%", "-depth", "8", "pgm:-",
        input: code)
}

private func watch(_ frames: [[UInt8]], keepWatching: (ImportedAccounts?) -> Bool = { _ in true }) throws
    -> ImportedAccounts
{
    let scratch = try Scratch()
    try Data(frames.joined()).write(to: URL(filePath: scratch["frames"]))
    return try withExtendedLifetime(scratch) {
        try ImportedAccounts.fromCamera(scratch["frames"], keepWatching: { keepWatching($0.found) })
    }
}

@Test(
    "Awkward codes are read",
    arguments: [
        "normal", "inverted", "low-contrast", "no-quiet-zone-dark-page", "screenshot-two-codes", "small-2px",
        "tiny-1px", "transparent",
    ])
func awkwardCodes(name: String) throws {
    let backup = try ImportedAccounts(fileOrPicture: picture(name))
    #expect(try backup.summaries == [ada])
    #expect(backup.isComplete)
}

@Test(
    "So are other formats, and codes that have been through more",
    arguments: [
        ("normal", "-rotate 33 -quality 30 jpg:-"), ("normal", "gif:-"),
        (
            "normal",
            "-alpha off +level 45%,55% -bordercolor white -border 99 -bordercolor black -border 9 png:-"
        ),
        ("tiny-1px", "-trim png:-"),
        ("inverted", "-trim png:-"), ("normal", "bmp:-"),
        ("normal", "-depth 8 tiff:-"),
        ("normal", "-flop png:-"), ("normal", "-trim png:-"), ("tiny-1px", "-alpha off -negate png:-"),
        ("normal", "-alpha off +level 49%,51% png:-"),
        ("normal", "-alpha off -negate -transparent black png32:-"),
        ("normal", "-resize 900 -seed 1 -attenuate 3 +noise Gaussian jpg:-"),
    ])
func transformedCodes(name: String, change: String) throws {
    let changed = try Subprocess.run(
        ["convert", "-"] + change.split(separator: " ").map(String.init), input: picture(name))
    #expect(try ImportedAccounts(fileOrPicture: changed.output).summaries == [ada])
}

@Test("A dense code is read at 25% perspective, from any side", arguments: [7, 97, 200, 280])
func perspective(degrees: Int) throws {
    var random = SeededRandom(seed: degrees)
    let accounts = try (0..<8).map { try random.account("Site\($0)") }
    let text = accounts.map(\.qrURI).joined(separator: "\n")
    let code = try output(of: "qrencode", "-s8", "-o-", input: Array(text.utf8))
    let corners = "0,0 %[fx:w/8],0 %w,0 %[fx:w*7/8],0 0,%h 0,%h %w,%h %w,%h"
    let photo = try output(
        of: "convert", "-", "-virtual-pixel", "gray", "-distort", "Perspective", corners, "-background",
        "gray",
        "-rotate", "\(degrees)", "-blur", "0x1", "+level", "15%,80%", "-quality", "80", "jpg:-", input: code)
    #expect(try ImportedAccounts(picture: photo).summaries == accounts.map { try $0.summary })
}

@Test("Every code in a picture is read, whichever way each is drawn")
func severalCodes() throws {
    let export = InventedExport("google.txt")
    let parts = try export.text().split(separator: "\n")
    let first = try output(of: "qrencode", "-s4", "-o-", input: Array(parts[0].utf8))
    let second = try output(
        of: "qrencode", "-s1", "--foreground=FFFFFF", "--background=000000", "-o-",
        input: Array(parts[1].utf8))
    let both = try [first, second].flatMap { try output(of: "convert", "-", "pgm:-", input: $0) }
    let backup = try ImportedAccounts(picture: output(of: "convert", "-", "-append", "png:-", input: both))
    #expect(try backup.summaries == export.summaries)
    #expect(backup.isComplete)
}

@Test(
    "Other projects' screenshots give what a separate decoder reads", .enabled(if: PublicSample.areAvailable),
    arguments: try PublicSample.all().filter(\.isPicture))
func publicPictures(sample: PublicSample) throws {
    if sample.expected.error == nil {
        #expect(try ImportedAccounts(fileOrPicture: sample.bytes()).summaries == sample.summaries)
    } else {
        #expect(throws: Unreadable.self) { try ImportedAccounts(fileOrPicture: sample.bytes()) }
    }
}

@Test("A picture that gives no account says why")
func uselessPictures() throws {
    let pictures: [([UInt8], String)] = [
        (
            try output(of: "qrencode", "-o-", input: Array("WIFI:S:home;;".utf8)),
            "the QR code: this is a Wi-Fi network's login, not an account"
        ),
        (try output(of: "convert", "-size", "1x1", "xc:white", "png:-", input: []), "no QR code was found"),
        (
            Array(try picture("normal").prefix(30)),
            "the picture is damaged, or too large for the memory that is free"
        ),
        (
            Array("P5\n10001 10000\n255\n".utf8) + [UInt8](repeating: 0, count: 9000),
            "the picture is larger than the limit of 100 megapixels"
        ),
        (Array("a shopping list".utf8), "this is not a picture in a format that is installed here"),
    ]
    for (bytes, message) in pictures {
        #expect(#expect(throws: Failure.self) { try ImportedAccounts(picture: bytes) }?.message == message)
    }
}

@Test("Letters beyond ASCII survive a code")
func rawUTF8() throws {
    let uri = "otpauth://totp/Café:zoë?secret=MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR"
    #expect(
        try ImportedAccounts(picture: output(of: "qrencode", "-tSVG", "-o-", input: Array(uri.utf8)))
            .summaries == [
                "Café|zoë|975828"
            ])
}

@Test("The camera looks past other codes, and watches until a transfer is whole")
func camera() throws {
    let export = InventedExport("google.txt")
    let parts = try export.text().split(separator: "\n").map { try frame(showing: String($0)) }
    let poster = try frame(showing: "https://example.org")
    var progress: [Int?] = []
    let backup = try watch([poster, parts[0], parts[0], parts[1], Array("never read".utf8)]) {
        progress.append($0?.accounts.count)
        return true
    }
    #expect(try backup.summaries == export.summaries)
    #expect(backup.isComplete)
    #expect(progress == [nil, 1, 1])
    #expect(
        try watch(parts) { _ in false }.transferGaps.map(\.text) == [
            "Google Authenticator transfer: part 1 of 2; part 2 missing"
        ])
    #expect(
        #expect(throws: Failure.self) { try watch([poster]) }?.message
            == "the QR code: this is a web link, not an account")
}

@Test(
    "What is no camera says so",
    arguments: [
        ("/dev/null", "/dev/null is not a camera"),
        ("/nowhere", "cannot open the camera /nowhere: no such file or directory"),
        (#filePath, "the device is neither a camera nor a stream of 8-bit PGM frames"),
    ])
func noCamera(device: String, message: String) {
    #expect(#expect(throws: Failure.self) { try ImportedAccounts.fromCamera(device) }?.message == message)
}

@Test("zbarimg reads our PNG")
func drawnPNG() throws {
    let png = try QRMatrix.png(encoding: "otpauth://totp/x?secret=AA")
    #expect(
        try output(of: "zbarimg", "--nodbus", "-q", "--raw", "-", input: png)
            == Array("otpauth://totp/x?secret=AA\n".utf8))
    #expect(throws: Failure(.badQRLength, ["length": 2954])) {
        try QRMatrix(encoding: String(repeating: "x", count: 2954))
    }
}

@Test("The terminal's code is qrencode's own")
func drawnText() throws {
    let expected = try output(of: "qrencode", "-8", "-lM", "-tUTF8", input: Array("check 'em".utf8))
    let lines = try QRMatrix(encoding: "check 'em").terminalLines(colour: false)
    #expect(lines.joined(separator: "\n") + "\n" == String(decoding: expected, as: UTF8.self))
}
