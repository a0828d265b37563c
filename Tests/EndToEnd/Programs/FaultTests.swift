import Accounts
import Foundation
import TestSupport
import Testing

@Suite("The daemon under faults")
struct FaultTests {
    @Test("The keyring may be absent, lock, restart or be replaced")
    func keyring() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store(.lasting("First"))
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)", id: "often")
        try desktop.control("stop keyring")
        try desktop.startDaemon()
        func expectClosed(_ state: String, _ words: String) throws {
            try desktop.waitForStatus("keyring", state)
            let text = try desktop.checkem("status").out
            #expect(text.contains(words))
            #expect(!text.contains("0 accounts"))
            #expect(try desktop.status["scheduled"] as? Int == 0)
        }
        try expectClosed("absent", "no keyring")
        try desktop.control("start keyring")
        try monitor.wait(for: "First")
        try desktop.control("lock")
        try expectClosed("locked", "locked")
        try desktop.control("unlock")
        try desktop.waitForStatus("accounts", 2)
        try desktop.control("restart keyring")
        try desktop.passMarker(monitor)
        try desktop.useKeePassXC()
        try desktop.passMarker(monitor)
        try desktop.waitForStatus("accounts", 1)
        try desktop.control("lock")
        try expectClosed("locked", "locked")
        try desktop.control("unlock")
        try desktop.waitForStatus("accounts", 1)
        #expect(monitor.popups(with: "First").count == 1)
    }

    @Test("A keyring that is locked at login is waited for")
    func lockedAtLogin() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store(.lasting())
        try desktop.control("lock")
        let daemon = try desktop.startDaemon()
        try waitUntil("it says so") { daemon.err.contains("the keyring is locked") }
        try desktop.control("unlock")
        try monitor.wait(for: "Acme")
        #expect(
            try !readFile(desktop.environment["DESKTOP_DIR", default: ""] + "/log/keyring").contains("prompt")
        )
    }

    @Test("The server may start late, restart or freeze; only a GET that is still valid is delivered")
    func server() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.control("stop dunst")
        try desktop.store(.lasting("Waiting"))
        let daemon = try desktop.startDaemon()
        try waitUntil("it has tried") { daemon.err.contains("cannot reach a notification server") }
        try desktop.control("start dunst")
        try monitor.wait(for: "Waiting")
        try desktop.control("restart dunst")
        try desktop.passMarker(monitor)

        try desktop.control("freeze dunst")
        let instant = (unixNow + 4) / 2 * 2
        let brief = try Account.lucky("Brief", kinds: ["quints"], at: instant, period: 2)
        try desktop.store(brief)
        try desktop.store(.lasting("Patient"))
        try desktop.waitForStatus("accounts", 4)
        try waitUntil("the brief code has expired") { unixNow >= instant + 2 }
        try desktop.control("thaw dunst")
        try monitor.wait(for: "Patient")
        try desktop.passMarker(monitor)
        #expect(try monitor.popups(of: brief, at: instant).isEmpty)
        #expect(monitor.popups(with: "Waiting").count == 1)
    }

    @Test("After kill -9 a GET is not announced again; a second copy and a lost bus end with a word")
    func lifecycle() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let first = try desktop.startDaemon()
        try desktop.passMarker(monitor)
        let second = try desktop.run(["checkemd"])
        #expect(second.status == 1)
        #expect(second.err.contains("already running"))
        first.signal(SIGKILL)
        try desktop.waitForStatus("running", false)

        try desktop.must("dunstctl", "close-all")
        let third = try desktop.startDaemon()
        try desktop.passMarker(monitor)
        #expect(monitor.banners.count == 2)
        try desktop.waitForStatus("running", true)
        third.signal(SIGTERM)
        #expect(try third.wait().status == 0)
        try waitUntil("it has taken its popup down") {
            try desktop.must("dunstctl", "count", "displayed") == "0"
        }
        let last = try desktop.startDaemon()
        try desktop.control("stop bus")
        #expect(try last.wait().status == 1)
        #expect(last.err.contains("the session bus has gone away"))
    }

    @Test("An ultra-rare GET that passes while the daemon stands still is told afterwards, as over")
    func away() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let daemon = try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(period: 2, settings: "notify.heads-up = 'off'")
        daemon.signal(SIGSTOP)
        try waitUntil("the code is long over") { unixNow >= instant + 4 }
        daemon.signal(SIGCONT)
        #expect(try monitor.wait(for: account.code(at: instant)).summary == "While you were away")
    }

    @Test("A clock that steps back over a GET does not repeat it, and years of error silence nothing")
    func clockSteps() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let hour = unixNow / 3600 * 3600
        let clock = desktop.home + "/clock"
        var daemon: Child?
        func setClock(to time: Int) throws {
            try desktop.shell("printf %+d \(time - unixNow) >\(clock).new; mv \(clock).new \(clock)")
            // A faked step cancels no timerfd, so the daemon needs a nudge to look.
            daemon?.signal(SIGHUP)
            if daemon != nil { try desktop.waitForStatus("running", true) }
        }
        let times = [hour, hour + 3600 * 24 * 3650, hour + 3600]
        let accounts = try zip(["Now", "Far", "Next"], times).map {
            try Account.lucky($0, kinds: ["quints"], at: $1, period: 3600)
        }
        for account in accounts { try desktop.store(account) }
        try setClock(to: hour + 60)
        let library = try desktop.shell("echo /usr/lib/*/faketime/libfaketimeMT.so.1")
        daemon = try desktop.startDaemon([
            "env", "LD_PRELOAD=\(library)", "FAKETIME_TIMESTAMP_FILE=\(clock)", "FAKETIME_NO_CACHE=1",
            "NO_FAKE_STAT=1",
            "DONT_FAKE_MONOTONIC=1", "checkemd",
        ])
        try monitor.wait(for: accounts[0], at: hour)
        try setClock(to: hour - 600)
        try waitUntil("its popup is taken down") { !monitor.calls(to: "CloseNotification").isEmpty }
        try setClock(to: hour + 120)
        for (account, time) in zip(accounts, times).dropFirst() {
            try setClock(to: time + 60)
            try monitor.wait(for: account, at: time)
        }
        #expect(try monitor.popups(of: accounts[0], at: hour).count == 1)
    }

    @Test(
        "A change of time zone is followed",
        .enabled("needs a mount namespace") {
            try Child(["unshare", "--mount", "true"], environment: [:]).wait().status == 0
        })
    func timeZone() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let hour = unixNow / 3600 % 24
        let quiet = "notify.quiet-hours = '\((hour + 23) % 24)-\((hour + 2) % 24)'\n"
        try desktop.writeConfig(quiet)
        try desktop.store(.lasting())
        // The daemon alone sees this folder as /etc.
        try desktop.shell("mkdir ~/etc; cp /etc/passwd ~/etc; ln -s /usr/share/zoneinfo/UTC ~/etc/localtime")
        try desktop.startDaemon([
            "unshare", "--mount", "sh", "-c", "mount -n --bind ~/etc /etc && exec env -u TZ checkemd",
        ])
        try desktop.waitForStatus("accounts", 1)
        // Popups come in order, and quiet hours do not hold back this one.
        try desktop.writeConfig(quiet + "nonsense")
        try monitor.wait(for: "mistake")
        #expect(monitor.banners.count == 1)
        try desktop.shell("ln -sf /usr/share/zoneinfo/Asia/Tokyo ~/etc/localtime")
        try monitor.wait(for: "Acme")
    }
}
