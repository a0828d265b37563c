import Accounts
import Glibc
import TestSupport
import Testing

@Suite("Catching it later")
struct MissedTests {
    private let desktop: TestDesktop
    private var file: String { desktop.home + "/.local/state/checkem/missed.json" }

    init() throws { desktop = try TestDesktop() }

    @Test("An expired GET is counted across a restart, and a click claims it once the lock is open")
    func claiming() throws {
        let monitor = try PopupMonitor(desktop)
        let first = try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(period: 4)
        let code = try desktop.oathtool(account, at: instant)
        try monitor.wait(for: code)
        try monitor.wait(for: "1 GET is waiting")
        #expect(try readFile(file) == #"[{"account":"coming","time":\#(instant)}]"#)

        try desktop.givePassword(to: "lock --on")
        first.signal(SIGTERM)
        try first.wait()
        #expect(try desktop.checkem("collect", "--missed").status == 1)
        try desktop.givePassword(to: "unlock")
        try desktop.startDaemon()
        try waitUntil("it is counted again") { monitor.popups(with: "1 GET is waiting").count == 2 }
        try waitUntil("the click has claimed it") {
            _ = try desktop.run(["dunstctl", "action", "0"])
            return try desktop.caughtCodes == [code]
        }
        try monitor.wait(for: "New kind")
        #expect(try desktop.must("checkem", "collect", "--missed") == "No GET is waiting")
    }

    @Test("The command claims what has expired in the last day, and nothing that is live or yet to come")
    func command() throws {
        try desktop.writeConfig("custom = [{ name = 'any', codes = ['??????'] }]")
        let account = try Account(uri: "otpauth://totp/Acme?secret=\(rfcKey)&period=3600")
        try desktop.store(account.storedURI, id: "acme")
        let start = (unixNow + 120) / 3600 * 3600
        let entries = [-26, -3, 1, 2].map { #"{"account":"acme","time":\#(start + $0 * 3600)}"# }
        try writeFile(
            file,
            "[\((entries + [#"{"time":\#(start - 7200)}"#, #"{"account":"gone","time":\#(start - 7200)}"#]).joined(separator: ","))]"
        )
        #expect(try desktop.must("checkem", "collect", "--missed").hasPrefix("Caught 2 GETs!"))
        #expect(
            try desktop.caughtCodes == [-3, -2].map { try desktop.oathtool(account, at: start + $0 * 3600) })
    }

    @Test("The wall names no account, and leaves a code that is still valid dark")
    func wall() throws {
        let live = try Account.lasting("Lucky")
        try desktop.store(live)
        try desktop.must("checkem", "collect")
        let old =
            #"{"catches": [{"time": 60, "code": "314159", "kind": "pi", "issuer": "Lucky", "name": "ada"}]}"#
        try desktop.must("checkem", "collection", "--merge", "-", input: old)
        try desktop.shell("cd; checkem collection --wall wall.svg; checkem collection --wall wall.png")
        let svg = try readFile(desktop.home + "/wall.svg")
        #expect(svg.matches(of: #/bold"[^>]*>(\d{6})</#).map { String($0.1) } == ["314159"])
        #expect(!svg.contains("Lucky"))
        #expect(try desktop.shell("identify -format '%m %w' ~/wall.png") == "PNG 1200")
    }
}
