import Accounts
import Foundation
import TestSupport
import Testing

extension TestDesktop {
    fileprivate func waitForFault(_ words: String?) throws {
        var faults: [String]?
        try waitUntil("the fault is \(words ?? "gone"): \(faults ?? [])") {
            faults = try status["faults"] as? [String]
            return words.map { faults?.joined().contains($0) == true } ?? (faults == [])
        }
    }

    fileprivate func waitForHorizon(days: Int) throws {
        try waitUntil("the horizon is \(days) days") {
            try checkem("status").out.contains("over \(days) days")
        }
    }
}

private func canRun(_ command: String...) throws -> Bool {
    try Child(command + ["true"], environment: ProcessInfo.processInfo.environment).wait().status == 0
}

@Suite("The daemon is never silently deaf")
struct RecoveryTests {
    @Test(
        "A server that fails for a while shows in status and doctor, and then gets the GET",
        arguments: [("error", "can be reached"), ("drop", "does not answer"), ("quote", "refuses a popup")])
    func failingServer(mode: String, fault: String) throws {
        let desktop = try TestDesktop()
        let account = try Account.lasting()
        try desktop.store(account)
        try desktop.control("stop dunst")
        try writeFile(desktop.home + "/mode", mode)
        let server = try desktop.start([
            Checkout.root + "/Tests/Peers/notification_server.py", desktop.home + "/mode",
        ])
        try desktop.must("gdbus", "wait", "--session", "org.freedesktop.Notifications")
        let daemon = try desktop.startDaemon()
        try desktop.waitForFault(fault)
        // A refusal is no fault during the moment in which the popup is tried again.
        try waitUntil("doctor finds it") { try desktop.checkem("doctor").out.contains(/✗ +service/) }
        try writeFile(desktop.home + "/mode", "")
        try waitUntil("the GET is shown") { try server.out.contains(account.lastingCode) }
        try desktop.waitForFault(nil)
        #expect(try !daemon.err.contains(account.lastingCode))
    }

    @Test(
        "Without inotify the daemon starts, says so, and follows the config all the same",
        .enabled("needs a user namespace") {
            try canRun("unshare", "--user", "--map-root-user") && getuid() == 0
        },
        arguments: ["watches", "instances"])
    func withoutInotify(resource: String) throws {
        let desktop = try TestDesktop()
        try desktop.startDaemon([
            "unshare", "--user", "--map-root-user", "sh", "-c",
            "echo 0 >/proc/sys/user/max_inotify_\(resource) && exec checkemd",
        ])
        try desktop.waitForFault("gets.toml are noticed late")
        try desktop.writeConfig("horizon.days = 9")
        try desktop.waitForHorizon(days: 9)
    }

    @Test("The config is followed after its folder was unreadable")
    func unreadableFolder() throws {
        let desktop = try TestDesktop()
        try desktop.writeConfig("horizon.days = 3")
        try desktop.startDaemon(heedingPermissions + ["checkemd"])
        try desktop.shell("chmod 0 ~/.config/checkem")
        try desktop.waitForFault("permission denied")
        try desktop.shell("chmod 700 ~/.config/checkem")
        try desktop.waitForFault(nil)
        try desktop.writeConfig("horizon.days = 9")
        try desktop.waitForHorizon(days: 9)
    }

    @Test(
        "A stopped holder of a lock is named, does not keep the daemon from forgetting its keys, and loses no click"
    )
    func stoppedHolder() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting()
        try desktop.store(account)
        let holder = try desktop.start([
            "sh", "-c",
            "mkdir -p ~/.local/state/checkem; exec flock --no-fork ~/.local/state/checkem/collection.lock sh -c 'echo held; kill -STOP $$'",
        ])
        try waitUntil("it holds the lock") { holder.out == "held\n" }
        #expect(try desktop.checkem("collect").err.contains("(process \(holder.id)) was stopped"))

        try desktop.startDaemon()
        try monitor.wait(for: "Acme")
        try desktop.must("dunstctl", "action", "0")
        try desktop.waitForFault("a catch is waiting")
        try desktop.control("lock")
        try desktop.waitForStatus("keyring", "locked")
        #expect(try desktop.checkem("doctor").out.contains(/✗ +service/))
        try desktop.control("unlock")
        holder.signal(SIGKILL)
        try waitUntil("it is collected") { try desktop.caughtCodes == [account.lastingCode] }
        try desktop.waitForFault(nil)
    }

    @Test(
        "A click collects what its popup showed, with the account gone and the state folder full or read-only",
        .enabled("needs a mount namespace") { try canRun("unshare", "--mount") },
        arguments: ["nr_inodes=1", "ro"])
    func clickWithoutDisk(option: String) throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting()
        try desktop.store(account)
        try desktop.startDaemon([
            "unshare", "--mount", "sh", "-c",
            "mkdir -p ~/.local/state && mount -n -t tmpfs -o \(option) none ~/.local/state && exec checkemd",
        ])
        try monitor.wait(for: "Acme")
        try desktop.must("secret-tool", "clear", "application", "checkem")
        try desktop.must("dunstctl", "action", "0")
        try waitUntil("it is collected") { try desktop.caughtCodes == [account.lastingCode] }
    }

    @Test("A call that is made the moment the name appears is answered")
    func earlyCall() throws {
        let desktop = try TestDesktop()
        let caller = try desktop.start([
            "/usr/bin/python3", "-uc",
            """
            from gi.repository import Gio, GLib
            def appeared(bus, name, owner):
                try: print(bus.call_sync(name, "/org/checkem/Daemon", name, "Status", None, None, 0, 30000).get_type_string())
                finally: loop.quit()
            loop = GLib.MainLoop()
            Gio.bus_watch_name(Gio.BusType.SESSION, "org.checkem.Daemon", 0, appeared, lambda *_: print("waiting"))
            loop.run()
            """,
        ])
        try waitUntil("it waits") { caller.out == "waiting\n" }
        try desktop.start(["checkemd"])
        #expect(try caller.wait().lines == ["waiting", "(a{sv})"])
    }

    @Test("A closed standard descriptor stays closed, and a key given by mistake is not repeated")
    func slips() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme?secret=\(rfcKey)", id: "a")
        for closed in [">&-", "<&- >&-"] {
            #expect(
                try desktop.run(["sh", "-c", "checkem code acme \(closed)"]).err.contains(
                    "cannot write the output: bad file"))
        }
        for words in [
            ["list", "--at"], ["next", "--from"], ["next", "--kind"], ["demo", "--kind"], ["gets", "enable"],
        ] {
            let output = try desktop.run(["checkem"] + words + [rfcKey])
            #expect(output.status != 0)
            #expect(!output.err.uppercased().contains("GEZD"), "\(words)")
        }
    }
}
