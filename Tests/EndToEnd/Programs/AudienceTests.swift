import Accounts
import Glibc
import TestSupport
import Testing

@Suite("Who can see the screen")
struct AudienceTests {
    @Test("A share takes popups down and holds them back, and the bar and watch hide their codes")
    func sharing() throws {
        let desktop = try TestDesktop()
        try desktop.control("start pipewire")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let first = try Account.lasting("First")
        try desktop.store(first)
        try monitor.wait(for: first.lastingCode)
        let bar = try desktop.start(["checkem", "bar"])
        let watch = try TestTerminal(desktop, "checkem watch")
        try watch.wait(for: first.lastingCode)
        try waitUntil("the bar has the code") { try bar.out.contains(first.lastingCode) }

        try desktop.control("start screencast")
        try waitUntil("the popup is down") { try desktop.must("dunstctl", "count", "displayed") == "0" }
        try waitUntil("the bar hides it") { bar.out.hasSuffix("\nGET!\n") }
        #expect(try !watch.wait(for: "the screen is shared").contains(first.lastingCode))
        #expect(try !watch.screen.contains("First"))
        try watch.press("fir", "Enter")
        #expect(try !watch.wait(for: "Copied").contains("Quints"))
        #expect(try desktop.clipboard == first.lastingCode)

        try desktop.store(.lasting("Second"))
        try desktop.waitForStatus("accounts", 2)
        #expect(monitor.popups(with: "Second").isEmpty)
        try desktop.control("stop screencast")
        try monitor.wait(for: "Second")
    }

    @Test("On a shared screen the bar gives no wait, and the picker's popup no account or kind")
    func sharedHints() throws {
        let desktop = try TestDesktop()
        try desktop.shell("desktopctl start pipewire; desktopctl start screencast")
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting("Lucky")
        try desktop.store(account)
        try desktop.store("otpauth://totp/Usual?secret=GEZDGNBVGY3TQOJQ", id: "usual")
        try desktop.writeConfig("notify.mute = ['lucky']")
        let bar = try desktop.start(["checkem", "bar"])
        try waitUntil("the bar has a line") { !bar.out.isEmpty }
        #expect(!bar.out.contains(#/\d/#))

        try desktop.must("checkem", "pick", "lucky")
        #expect(try desktop.clipboard == account.lastingCode)
        #expect(try monitor.wait(for: "The rest").body == "The rest is hidden while the screen is shared.")
        #expect(monitor.popups(with: "Lucky").isEmpty)
        try desktop.control("stop screencast")
        try waitUntil("the wait is back") { bar.out.contains(#/GET in \d/#) }
    }

    @Test("With hide-codes the picker's popup names no kind")
    func hiddenReward() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store(.lasting())
        try desktop.writeConfig("privacy.hide-codes = true")
        try desktop.must("checkem", "pick", "acme")
        #expect(try monitor.wait(for: "Acme").body == "Acme (ada)")
    }

    @Test("watch goes on noticing a share after its helper has died")
    func helperDies() throws {
        let desktop = try TestDesktop()
        try desktop.control("start pipewire")
        let account = try Account.lasting()
        try desktop.store(account)
        let watch = try TestTerminal(desktop, "echo $$ >~/watch; exec checkem watch")
        try watch.wait(for: account.lastingCode)
        try desktop.shell(#"pkill --parent "$(<~/watch)" checkem-audien"#)
        try desktop.control("start screencast")
        #expect(try !watch.wait(for: "the screen is shared").contains(account.lastingCode))
    }

    @Test("The daemon goes on heeding a share after its helper has died")
    func daemonsHelperDies() throws {
        let desktop = try TestDesktop()
        try desktop.shell("desktopctl start pipewire; desktopctl start screencast")
        let monitor = try PopupMonitor(desktop)
        let daemon = try desktop.startDaemon()
        try desktop.store(.lasting("Bank"))
        try desktop.waitForStatus("accounts", 1)
        func helper() throws -> pid_t? {
            try desktop.run(["pgrep", "--parent", "\(daemon.id)", "checkem-audien"]).lines.first.flatMap {
                pid_t($0)
            }
        }
        let first = try waitFor("the helper runs", helper)
        try waitUntil("the daemon has asked the server") { !monitor.calls(to: "GetCapabilities").isEmpty }
        // The helper that takes its place cannot find the share again.
        try desktop.control("freeze pipewire")
        kill(first, SIGKILL)
        try waitUntil("another has started") { try ![nil, first].contains(helper()) }
        try desktop.store(.lasting("Mail"))
        try desktop.waitForStatus("accounts", 2)
        #expect(monitor.popups.isEmpty)

        try desktop.shell("desktopctl thaw pipewire; desktopctl stop screencast")
        try monitor.wait(for: "Bank")
    }

    @Test("A share that began before the daemon is heeded")
    func earlierShare() throws {
        let desktop = try TestDesktop()
        try desktop.shell("desktopctl start pipewire; desktopctl start screencast")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(period: 2, settings: "notify.heads-up = 'off'")
        try waitUntil("its code has expired") { unixNow >= instant + 2 }
        try desktop.control("stop screencast")
        #expect(try monitor.wait(for: account, at: instant).summary == "While you were away")
        #expect(monitor.banners.count == 1)
    }

    @Test("A bare locker counts as a locked screen for as long as it runs")
    func bareLocker() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let locker = try desktop.start(["i3lock", "--nofork"])
        try desktop.startDaemon()
        let account = try Account.lasting()
        try desktop.store(account)
        try monitor.wait(for: "Unlock to check")
        #expect(monitor.popups(with: "Acme").isEmpty)
        locker.signal(SIGTERM)
        try monitor.wait(for: account.lastingCode)
        try desktop.start(["i3lock", "--nofork"])
        try waitUntil("the popup is reworded") {
            monitor.popups.last?.body.hasPrefix("Unlock to check") == true
        }
    }

    @Test(
        "The daily best waits for a user who is idle, or not to be disturbed",
        arguments: ["idle", "undisturbed"])
    func absence(cause: String) throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        // Nobody has touched the display since it started.
        if cause == "idle" {
            desktop.environment["CHECKEM_IDLE_SECONDS"] = "2"
        } else {
            try desktop.must("dunstctl", "set-paused", "true")
        }
        try waitUntil("the user is away") {
            try desktop.must("checkem-audience", "2").contains(#""isIdle":true"#)
        }
        try desktop.writeConfig("notify.daily-best = 1")
        try desktop.startDaemon()
        try desktop.store(.lasting(from: unixNow - 60))
        try waitUntil("the server has answered") { !monitor.calls(to: "GetCapabilities").isEmpty }
        try desktop.waitForStatus("accounts", 1)
        #expect(monitor.popups.isEmpty)
        try waitUntil("the popup comes") {
            try desktop.shell("dunstctl set-paused false; xdotool mousemove_relative 1 1")
            return !monitor.popups(with: "Acme").isEmpty
        }
    }

    @Test("A sense that hangs holds up only the lines of the picker's popup")
    func frozenSenseAndPicker() throws {
        let desktop = try TestDesktop()
        try desktop.shell("desktopctl start pipewire; desktopctl freeze pipewire")
        let monitor = try PopupMonitor(desktop)
        try desktop.store("otpauth://totp/Usual?secret=GEZDGNBVGY3TQOJQ", id: "usual")
        try desktop.must("checkem", "pick", "usual")
        try monitor.wait(for: "Usual")
        #expect(monitor.popups(with: "Code copied").map(\.body.isEmpty) == [true, false])
    }

    @Test("A sense that hangs silences no popup")
    func frozenSense() throws {
        let desktop = try TestDesktop()
        try desktop.shell("desktopctl start pipewire; desktopctl freeze pipewire")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        try desktop.passMarker(monitor)
        #expect(try desktop.checkem("doctor").out.contains("cannot notice a shared screen"))
        try desktop.control("thaw pipewire")
        try waitUntil("doctor sees it") {
            try desktop.checkem("doctor").out.contains("notices a locked screen, a shared screen")
        }
    }
}
