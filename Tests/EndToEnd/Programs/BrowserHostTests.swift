import Foundation
import TestSupport
import Testing

/// The host and its setting up, without a browser. BrowserTests has the real ones.
struct BrowserHostTests {
    private let desktop: TestDesktop

    init() throws {
        desktop = try TestDesktop()
        try desktop.store(
            "otpauth://hotp/Door?secret=\(rfcKey)&counter=0&checkem-site=https%3A%2F%2Fa.example", id: "door")
    }

    /// `input` is a format for printf.
    private func replies(to input: String) throws -> [String] {
        let host = try desktop.start(["sh", "-c", "printf \"$0\" | checkem-browser", input])
        try host.wait()
        var rest = Array(try host.outBytes)[...]
        var replies: [String] = []
        while rest.count >= 4 {
            let count = Int(rest.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) })
            replies.append(String(decoding: rest.dropFirst(4).prefix(count), as: UTF8.self))
            rest = rest.dropFirst(4 + count)
        }
        return replies
    }

    private static func framed(_ texts: String...) -> String {
        texts.map { "\\\(String($0.utf8.count, radix: 8))\\0\\0\\0" + $0 }.joined()
    }

    @Test(arguments: [(0, true), (1, true), (4, true), (1_000_000, false)])
    func aFieldIsFoundUnlessThePageKeepsRefusingTheExtension(refusals: Int, hasField: Bool) throws {
        let request = try desktop.run([
            "node", Checkout.root + "/Tests/Peers/busy_chromium.js",
            Checkout.root + "/Sources/Programs/checkem-extension/Extension/background.js", String(refusals),
        ])
        #expect(request.object["hasField"] as? Bool == hasField, "\(request.err)")
    }

    @Test(arguments: [
        #"\377\377\377\377"#, #"\5\0"#, #"\5\0\0\0{}"#, #"\0\0\0\0"#, #"\2\0\0\0\377\376"#, framed("[]"),
        framed(#"{"origin":5,"hasField":true,"wantsAnother":false}"#), framed(#"{"field":"there"}"#),
    ])
    func aMalformedMessageGetsAnErrorAndNothingElse(input: String) throws {
        let replies = try replies(to: input)
        #expect(replies.map { $0.prefix(9) } == [#"{"error":"#])
        #expect(try desktop.listed("counter") == ["0"])
    }

    @Test(arguments: [
        "null", "http://a.example", "https://a.example@b.example", "file://", "chrome://settings",
    ])
    func whatIsNoSafeSiteGetsNoCode(origin: String) throws {
        let request = #"{"origin":"\#(origin)","hasField":true,"wantsAnother":false}"#
        #expect(try replies(to: Self.framed(request)) == [#"{"done":{}}"#])
    }

    @Test func aSpentCodeThatThePageRefusesIsCopied() throws {
        let request = #"{"origin":"https://a.example","hasField":true,"wantsAnother":false}"#
        let replies = try replies(to: Self.framed(request, #"{"field":"there"}"#, #"{"field":"gone"}"#))
        #expect(replies == [#"{"look":{"length":6}}"#, #"{"fill":{"code":"755224"}}"#, #"{"done":{}}"#])
        #expect(try desktop.clipboard == "755224")
    }

    @Test func settingUpSaysWhatIsLeftAndCanBeUndone() throws {
        try desktop.shell("mkdir -p ~/.config/{chromium,google-chrome} ~/.var/app/org.mozilla.firefox")
        let said = try desktop.must("checkem", "setup", "browser")
        for line in [
            "Chromium: Alt+Shift+O", "Google Chrome: It installs only", "Firefox (Flatpak): It is confined",
        ] {
            #expect(said.contains(line))
        }
        let installed = "ls ~/.config/chromium/External*"
        let first = try desktop.shell(installed)
        try desktop.shell("checkem setup browser")
        #expect(try desktop.shell(installed) == first)

        try desktop.shell("rm ~/.config/chromium/Native*/*")
        #expect(try desktop.checkem("doctor").out.contains("Chromium is not set up"))
        try desktop.must("checkem", "setup", "browser", "--remove")
        #expect(try desktop.shell("find ~ -type f -path '*browser*' -o -type f -path '*Extensions*'") == "")
    }

    @Test func sitesSurviveTheLockAndABackup() throws {
        try desktop.must("checkem", "edit", "door", "--site", "B.example/login?next=1")
        try desktop.givePassword(to: "lock --on")
        try desktop.givePassword(to: "backup --to ~/Backups")
        let other = try TestDesktop()
        try other.givePassword(to: "recover \(desktop.home)/Backups")
        #expect(
            try other.checkem("list", "--json").rows[0]["sites"] as? [String] == [
                "https://a.example", "https://b.example",
            ])
    }
}
