import Accounts
import Foundation
import TestSupport
import Testing

extension TestDesktop {
    fileprivate func startLockedSession() throws {
        try control("start logind")
        try shell(
            "busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.DBus.Mock AddSession ssusb c1 seat0 $UID me true"
        )
        try setLockedHint(true)
    }

    fileprivate func setLockedHint(_ isLocked: Bool) throws {
        try must(
            "busctl", "call", "org.freedesktop.login1", "/org/freedesktop/login1/session/c1",
            "org.freedesktop.login1.Session", "SetLockedHint", "b", "\(isLocked)")
    }

    fileprivate func startActiveScreensaver() throws -> Child {
        let name = "org.gnome.ScreenSaver"
        let path = "/org/gnome/ScreenSaver"
        let saver = try start(["/usr/bin/python3", "-m", "dbusmock", name, path, name])
        try waitUntil("the screensaver is active") {
            try run([
                "busctl", "--user", "call", name, path, "org.freedesktop.DBus.Mock", "AddMethod", "sssss",
                name,
                "GetActive", "", "b", "ret = True",
            ]).status == 0
        }
        return saver
    }
}

@Suite("From the keyring to a popup")
struct PopupTests {
    @Test("A popup has oathtool's code, and never comes before its instant", arguments: ["dunst", "notifyd"])
    func popup(server: String) throws {
        let desktop = try TestDesktop()
        if server != "dunst" { try desktop.shell("desktopctl stop dunst; desktopctl start \(server)") }
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let instant = unixNow + 6
        let account = try Account.lasting("R&D <prod>\u{1B}[31m", from: instant)
        #expect(try desktop.checkem("add", input: account.uri).status == 0)

        let popup = try monitor.wait(for: "Check those quints")
        #expect(try popup.summary == "\(desktop.oathtool(account, at: instant)) Quints GET!!")
        #expect(popup.time >= Double(instant))
        #expect(
            popup.body.hasPrefix(
                "R&amp;D &lt;prod&gt;\u{FFFD}[31m (ada): new kind! Click to catch it.\nCheck those quints.\n1 in 5,263"
            ))
        #expect(try readFile(#require(popup.hints["image-path"] as? String)).contains(">×5<"))
        #expect(popup.icon == "org.checkem.Checkem")
        #expect(popup.hints["desktop-entry"] as? String == popup.icon)
        #expect(popup.hints["sound-name"] as? String == "complete")
        #expect(popup.actions.contains("Copy code"))
        let window = server == "dunst" ? "Dunst" : "xfce4-notifyd"
        try waitUntil("it is on the screen") {
            try desktop.run(["xdotool", "search", "--onlyvisible", "--class", window]).status == 0
        }
    }

    @Test("A heads-up comes first, the GET is a new popup, and it is taken down when its code expires")
    func headsUp() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(period: 5)

        let warning = try monitor.wait(for: "A GET is coming")
        let popup = try monitor.wait(for: account, at: instant)
        #expect(warning.time < Double(instant))
        #expect(!warning.body.contains(/Mine|Acme|\d/))
        #expect(warning.hints["transient"] as? Bool == true)
        #expect(popup.replaces == 0)
        // A popup is prepared a few milliseconds before its instant.
        #expect((2001...7010).contains(popup.timeout))
        try waitUntil("it is closed") { try desktop.must("dunstctl", "count", "displayed") == "0" }
    }

    @Test("With the lock on, there is no heads-up while fewer than 100 codes get one", arguments: [99, 100])
    func headsUpBehindLock(codes: Int) throws {
        let desktop = try TestDesktop()
        try desktop.givePassword(to: "lock --on")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(
            period: 5, codes: codes, settings: "notify.heads-up-from = 'rare'")
        try monitor.wait(for: account, at: instant)
        #expect(monitor.popups(with: "A GET is coming").isEmpty == (codes < 100))
    }

    @Test("Accounts come and go with secret-tool, and an unreadable one blocks no other")
    func accounts() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.store("otpauth://totp/x?secret=NOT1BASE32", id: "bad")
        let daemon = try desktop.startDaemon()
        try desktop.store(.lasting())
        try monitor.wait(for: "Acme")
        #expect(daemon.err.contains("cannot read the keyring item \"bad\": character 4"))
        #expect(!daemon.err.contains("NOT1"))
        try desktop.waitForStatus("accounts", 1)
        try desktop.must("secret-tool", "clear", "application", "checkem")
        try desktop.waitForStatus("accounts", 0)
    }

    @Test("While the screen is locked, a popup says nothing", arguments: ["logind", "screensaver"])
    func lockedScreen(source: String) throws {
        let desktop = try TestDesktop()
        func lock(_ isLocked: Bool) throws {
            guard source != "logind" else { return try desktop.setLockedHint(isLocked) }
            try desktop.shell(
                "busctl --user emit /org/gnome/ScreenSaver org.gnome.ScreenSaver ActiveChanged b \(isLocked)")
        }
        if source == "logind" { try desktop.startLockedSession() }
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        if source != "logind" { try lock(true) }
        let account = try Account.lasting()
        try desktop.store(account)
        let hidden = try monitor.wait(for: "GET!")
        #expect(hidden.summary + hidden.body == "GET!Unlock to check &apos;em")
        #expect(hidden.hints["image-path"] == nil)
        try lock(false)
        #expect(try monitor.wait(for: account.lastingCode).replaces > 0)
    }

    @Test(
        "A locked screen is noticed though its source was too slow to say so at start-up",
        arguments: ["logind", "screensaver"])
    func slowLockSource(source: String) throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        if source == "logind" {
            try desktop.startLockedSession()
            try desktop.control("freeze logind")
            try desktop.startDaemon()
            try desktop.control("thaw logind")
        } else {
            let saver = try desktop.startActiveScreensaver()
            saver.signal(SIGSTOP)
            try desktop.startDaemon()
            saver.signal(SIGCONT)
        }
        try desktop.store(.lasting())
        try monitor.wait(for: "Unlock to check")
    }

    @Test("A server without sound gets a player, unless sound is off")
    func sound() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        // There is no sound card here, so the player only notes that it was run.
        try desktop.shell(
            "cd $DESKTOP_DIR/bin; printf '#!/bin/sh\\necho \"$@\" >>~/played' >canberra-gtk-play; chmod +x canberra-gtk-play"
        )
        try desktop.writeConfig("notify.sound = false")
        try desktop.startDaemon()
        try desktop.passMarker(monitor)
        #expect(monitor.popups[0].hints["suppress-sound"] as? Bool == true)
        try desktop.must("rm", desktop.configPath)
        try desktop.reloadDaemon()
        try desktop.passMarker(monitor)
        try waitUntil("the player has run once") {
            (try? readFile(desktop.home + "/played")) == "--id complete\n"
        }
    }

    @Test("The demo needs no keyring, and no desktop either")
    func demo() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.control("stop keyring")
        let shown = try desktop.start(["checkem", "demo", "--kind", "sexts"])
        let bare = try desktop.run([
            "env", "-u", "DISPLAY", "DBUS_SESSION_BUS_ADDRESS=unix:path=/nowhere", "checkem", "demo",
        ])
        #expect(bare.status == 0)
        #expect(bare.out.contains("GET!!!"))
        #expect(bare.err.contains("no popup"))
        let line = try monitor.wait(for: "Sextuples GET!!!").summary
        #expect(try shown.wait().out.contains(line))
        #expect(Set(line.prefix(6)).count == 1)
    }
}
