import Accounts
import Foundation
import Glibc
import TestSupport
import Testing

@Suite("Habits of other desktops")
struct DesktopHabitTests {
    private let desktop: TestDesktop

    init() throws { desktop = try TestDesktop() }

    @Test("COSMIC's lock screen closes the lock, and hides codes for as long as its sign is there")
    func cosmic() throws {
        try desktop.control("start logind")
        let logind = "busctl call org.freedesktop.login1 /org/freedesktop/login1"
        try desktop.shell(
            "\(logind) org.freedesktop.DBus.Mock AddSession ssusb c1 seat0 \(getuid()) ada true")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        try desktop.givePassword(to: "lock --on")
        try desktop.passMarker(monitor)
        try desktop.shell(
            "\(logind)/session/c1 org.freedesktop.login1.Session Lock; touch $XDG_RUNTIME_DIR/cosmic-greeter-c1.lock"
        )
        try waitUntil("the lock has closed") { try desktop.status["lock"] as? String == "closed" }

        try desktop.givePassword(to: "lock --off")
        let account = try Account.lasting("Behind")
        try desktop.store(account)
        try monitor.wait(for: "Unlock to check")
        #expect(monitor.popups(with: "Behind").isEmpty)
        try desktop.shell("rm $XDG_RUNTIME_DIR/cosmic-greeter-c1.lock")
        try monitor.wait(for: "Behind")
    }

    @Test("A locker that is off the PATH and behind a wrapper closes the lock")
    func lockerAnywhere() throws {
        try desktop.shell("mkdir ~/store; cp $(command -v i3lock) ~/store/.i3lock-wrapped")
        try desktop.startDaemon()
        try desktop.givePassword(to: "lock --on")
        try desktop.start([desktop.home + "/store/.i3lock-wrapped", "--nofork"])
        try waitUntil("the lock has closed") { try desktop.status["lock"] as? String == "closed" }
    }

    @Test(
        "On GNOME, a key that another shortcut has in any spelling is not offered, and the doctor claims no other"
    )
    func takenKey() throws {
        desktop.environment["XDG_CURRENT_DESKTOP"] = "GNOME"
        desktop.environment["GSETTINGS_BACKEND"] = "keyfile"
        func bind(_ binding: String) throws {
            try desktop.must(
                "gsettings", "set", "org.gnome.settings-daemon.plugins.media-keys", "calculator",
                "['\(binding)']")
        }
        try bind("<Alt><Primary>O")
        let said = try desktop.must("script", "-qec", "checkem setup hotkey", "/dev/null", input: "1\n")
        #expect(!said.contains("Ctrl+Alt+O"))
        #expect(try desktop.checkem("doctor").out.contains("Ctrl+Alt+C opens the picker"))
        try bind("<Ctrl><Alt>c")
        #expect(try desktop.checkem("doctor").out.contains("another shortcut has Ctrl+Alt+C"))
        desktop.environment["XDG_CURRENT_DESKTOP"] = "Hyprland"
        #expect(try desktop.checkem("doctor").out.contains("this desktop has none"))
    }
}
