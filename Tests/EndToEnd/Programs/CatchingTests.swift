import Accounts
import Crypto
import Foundation
import Icons
import TestSupport
import Testing

private func saved(_ catches: (time: Int, code: String)...) -> String {
    let rows = catches.map {
        #"{"time":\#($0),"code":"\#($1)","kind":"x","issuer":"Secret Bank","name":"ada"}"#
    }
    return #"{"catches":[\#(rows.joined(separator: ","))]}"#
}

@Suite("Catching, pausing and sharing GETs")
struct CatchingTests {
    @Test("A click is answered without sound, and a popup goes when its GET is collected in another way")
    func rewards() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store(.lasting("Clicked"))
        try desktop.startDaemon()
        try monitor.wait(for: "Clicked")
        try desktop.must("dunstctl", "action", "0")
        #expect(try monitor.wait(for: "New kind: Quints!").hints["suppress-sound"] as? Bool == true)

        try desktop.store(.lasting("Typed"))
        try monitor.wait(for: "Typed")
        try desktop.must("checkem", "code", "typed")
        try waitUntil("both have gone") { try desktop.must("dunstctl", "count", "displayed") == "0" }
    }

    @Test("A missed GET that is in the collection no longer waits")
    func missedAndCaught() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let time = (unixNow - 600) / 30 * 30
        let accounts = try ["Caught", "Missed"].map { try Account.lucky($0, kinds: ["quints"], at: time) }
        for account in accounts { try desktop.store(account) }
        let file = desktop.home + "/.local/state/checkem/missed.json"
        let entries = accounts.map { #"{"account":"\#($0.id)","time":\#(time)}"# }
        try writeFile(file, "[\(entries[0])]")
        try desktop.must("checkem", "collect", "--missed")
        try writeFile(file, "[\(entries[0]), \(entries[1])]")
        try desktop.startDaemon()
        try monitor.wait(for: "1 GET is waiting")
        #expect(try readFile(file).contains(accounts[1].id))
    }

    @Test("A pause holds popups back, shows in status and next, and ends on resume")
    func pausing() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        #expect(try desktop.checkem("pause", "soon").status == 2)
        let start = unixNow
        try desktop.must("checkem", "pause", "30d")
        #expect(try (start...unixNow).contains(#require(desktop.status["paused_until"] as? Int) - 30 * 86400))
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)", id: "x")
        #expect(
            try desktop.checkem("next", "-n", "1", "--json").rows.map { $0["silenced"] as? String } == [
                "paused"
            ])

        try desktop.store(.lasting())
        let daemon = try desktop.startDaemon()
        try waitUntil("it has found the GET") { daemon.err.contains("scheduled; paused") }
        #expect(monitor.popups.isEmpty)
        try desktop.must("checkem", "resume")
        try monitor.wait(for: "Acme")
        #expect(try desktop.status["paused_until"] is NSNull)
    }

    @Test("With many accounts the daemon offers the daily best once, and a click sets it")
    func offer() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        var random = SeededRandom(seed: 45)
        try desktop.must(
            "checkem", "import", "-",
            input: (0..<45).map { try random.account("Site \($0)").uri + "\n" }.joined())
        let daemon = try desktop.startDaemon()
        #expect(try monitor.wait(for: "Keep only the best").actions.contains("Show them all"))
        try waitUntil("the choice is saved") {
            _ = try desktop.run(["dunstctl", "action", "0"])
            return (try? readFile(desktop.configPath))?.contains("\ndaily-best = 5\n") == true
        }
        let rows = try desktop.checkem("next", "--from", "@\(20_000 * 86400)", "-n", "200", "--json").rows
        let firstDay = rows.filter { $0["time"] as? Int ?? 0 < 20_001 * 86400 }
        let candidates = firstDay.filter { $0["silenced"] == nil }.compactMap { $0["time"] as? Int }
        #expect((16..<48).contains(candidates.count))
        #expect(zip(candidates, candidates.dropFirst()).allSatisfy { $1 - $0 > 1800 })

        daemon.signal(SIGTERM)
        try daemon.wait()
        try desktop.writeConfig("")
        try desktop.startDaemon()
        try desktop.passMarker(monitor)
        #expect(monitor.popups(with: "Keep only the best").count == 1)
    }

    @Test("check says how many accounts each mute entry silences")
    func muting() throws {
        let desktop = try TestDesktop()
        for (id, issuer) in ["Bank", "Bankside", "Mail"].enumerated() {
            try desktop.store("otpauth://totp/\(issuer)?secret=\(rfcKey)", id: "\(id)")
        }
        try desktop.writeConfig("notify.mute = ['bank', '2']")
        #expect(
            try desktop.checkem("check").lines.dropFirst() == [
                "mute \"bank\" silences 2 accounts", "mute \"2\" silences 1 account",
            ])
    }

    @Test("A card or an anonymous listing names no account and shows no code that is still valid")
    func sharing() throws {
        let desktop = try TestDesktop()
        try desktop.must(
            "checkem", "collection", "--merge", "-",
            input: saved((1_700_000_000, "555555"), (unixNow, "314159")))
        #expect(
            try desktop.must("checkem", "collection").contains("314159 Pi, 1 in 1,000,000, from Secret Bank"))
        for script in [
            "--anonymous", "--anonymous --json", "sexts --anonymous", "--card ~/a.svg; cat ~/a.svg",
            "555555 --card ~/b.svg; cat ~/b.svg",
        ] {
            let text = try desktop.shell("checkem collection \(script)")
            #expect(text.contains("555555"), "\(script)")
            #expect(!text.contains(/Secret|ada\b|314159/), "\(script)")
        }
        let tooEarly = try desktop.checkem("collection", "pi", "--card", "-")
        #expect(tooEarly.status == 1)
        #expect(tooEarly.err.contains("share it once it has expired"))
        #expect(
            try desktop.shell("checkem collection sextuples --card - | identify -format '%m %wx%h' -")
                == "PNG 1200x630")
    }

    @Test("A small kind shows its codes, and when each missing one comes, as oathtool finds it")
    func grid() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme?secret=\(rfcKey)", id: "a")
        let codes = try desktop.shell("oathtool --totp -b \(rfcKey) -w 2 --now @\(unixNow + 86400 * 10)")
            .split(separator: "\n")
        try desktop.writeConfig("custom = [{ name = 'mine', codes = ['\(codes[0])', '\(codes[2])'] }]")
        try desktop.must("checkem", "collection", "--merge", "-", input: saved((0, String(codes[0]))))
        let text = try desktop.must("checkem", "collection", "mine")
        #expect(text.contains("● \(codes[0])"))
        // One code in 35 comes by chance even sooner.
        #expect(
            text.contains(
                try Regex("○ \(codes[2]) (in ([1-9](\\.\\d)?|10) days|in .* (hour|minute|second)|now)")))
        #expect(!text.contains("Acme"))
    }

    @Test("The demo shows a moment", arguments: ["clock", "twins"])
    func demo(kind: String) throws {
        let output = try TestDesktop().run([
            "env", "DBUS_SESSION_BUS_ADDRESS=unix:path=/nowhere", "checkem", "demo", "--kind", kind,
        ])
        #expect(output.out.lowercased().contains(try Regex("\\d{6} \(kind) get")))
    }
}
