import Accounts
import Glibc
import Icons
import Platform
import TestSupport
import Testing

private let acme = "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2"

extension WindowTests {
    @Test("The first run leads from a file to a catch, and goes on where it was left")
    func firstRun() throws {
        try TestWindow.run { window, desktop in
            try desktop.shell("rm ~/.local/state/checkem/setup.json")
            try window.open(showing: "label: Bring Your Accounts")
            try window.click("list item: Open a File")
            try window.see(".*: Open a Picture or Backup")
            try window.choose(file: InventedExport("aegis.json").path)
            try window.see("dialog: Add 4 Accounts")
            try window.press("Return")
            try window.see("dialog: Imported")
            try window.press("Escape")
            try window.click("button: _?Continue with 4 Accounts")

            try window.see("label: Keep Them Safe")
            try window.press("ctrl+q")
            try window.program?.wait()
            try window.open(showing: "label: Keep Them Safe")
            try window.click("switch: Lock with It Too")
            try window.click("(password text|text).*: Password")
            for _ in 0..<2 { try window.enter(TestDesktop.lockPassword) }
            try window.click("button: _?Make a Recovery Key")
            try window.click("button: I Have _?Kept It")
            for title in ["Hear of Your GETs", "A Key for Codes", "Fill Codes in the Browser"] {
                try window.see("label: \(title)")
                try window.press("alt+k")
            }
            let status = try desktop.checkem("status", "--json").object
            #expect(status["lock"] as? String == "open")
            #expect(status["last_backup"] is Int)

            try waitUntil("the popup is up") { try desktop.must("dunstctl", "count", "displayed") == "1" }
            try desktop.must("dunstctl", "action", "0")
            try window.see("label: Caught! New kind")
            try window.click("button: _?Done")
            try window.see("list item: Acme")
            #expect(try desktop.checkem("collection").out.hasPrefix("1 catch"))
        }
    }

    @Test(
        "An unsynchronised clock has a button that asks systemd to keep it right",
        .enabled(if: WallClock.isSynchronised == false))
    func clock() throws {
        try TestWindow.run { window, desktop in
            try desktop.control("start logind")
            let mock = try desktop.start([
                "/usr/bin/python3", "-m", "dbusmock", "--system", "-t", "timedated",
            ])
            let service = "org.freedesktop.timedate1 /org/freedesktop/timedate1 org.freedesktop.timedate1"
            try waitUntil("the mock is up: \(mock.err)") {
                try desktop.run(["sh", "-c", "busctl call \(service) SetNTP bb false false"]).status == 0
            }
            try desktop.must("checkem", "add", input: acme)
            try window.open(showing: "label: The clock is not synchronised")
            try window.review("Sites refuse codes")
            try window.press("alt+s")
            try window.see("label: The clock is set as soon as")
            #expect(try desktop.shell("busctl get-property \(service) NTP") == "b true")
        }
    }

    @Test("A phone is followed, and what it deletes in bulk is asked about")
    func following() throws {
        try TestWindow.run { window, desktop in
            var random = SeededRandom(seed: 26)
            let accounts = try (0..<5).map { try random.account("Site \($0)") }
            let phone = try TestDesktop()
            for account in accounts { try phone.store(account) }
            let folder = desktop.home + "/Phone"
            try phone.must("checkem", "backup", "--to", folder, "--password-stdin", input: "for the phone")

            try window.open(showing: "label: No Accounts Yet")
            try window.choose(menuItem: "h")
            try window.click("button: Choose the _?Folder")
            try window.see(".*: Choose the Folder of Your Phone")
            try window.press("ctrl+l", "ctrl+a")
            try window.enter(folder)
            try window.see("label: Type the password of its backups")
            try window.enter("for the phone")
            try window.see("label: 5 accounts will come")
            try window.press("alt+f")
            try window.see("list item: Site 4")

            for account in accounts.dropFirst() { try phone.must("checkem", "remove", account.id, "--yes") }
            try phone.must("checkem", "backup")
            try window.choose(menuItem: "h")
            try window.click("button: _?Catch Up")
            try window.see("dialog: Remove 4 Accounts Here Too")
            try window.press("alt+r")
            try window.expectIssuers("Site 0")

            try window.choose(menuItem: "m")
            try window.click("button: Restore Site 2")
            try window.expectIssuers("Site 0", "Site 2")
            try window.miss("button: Restore Site 2")
            try window.click("button: _?Delete All")
            try window.see("label: This deletes 3 accounts")
            try window.press("alt+d")
            try window.see("label: No Removed Accounts")
        }
    }

    @Test("Groups that do not fit are in a menu, quiet hours are chosen, and the time left is spoken")
    func finish() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme + (0..<12).map { "&checkem-group=Department\($0)" }.joined(), id: "a")
            try desktop.store("otpauth://totp/Bank:ada?secret=JBSWY3DPEHPK3PX3&checkem-group=Zoo", id: "b")
            try window.open(showing: #"label: \d+ seconds? left"#)
            try window.click(".*button: All Groups")
            try window.see("menu item: Zoo")
            try window.press("Up", "Return")
            try window.miss("list item: Acme")

            try window.press("alt+2")
            try window.click("list item: Popups")
            try window.click("button: _?Add…")
            for day in ["Sat", "Sun"] { try window.click("check ?box: \(day)") }
            try window.press("alt+a")
            try waitUntil("they are saved") {
                (try? readFile(desktop.configPath))?.contains("\"mon-fri 23:00-07:00\"") == true
            }
        }
    }

    @Test("A save that fails after quitting brings the window back")
    func quittingDuringASave() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "a")
            try window.open(showing: "list item: Acme")
            let holder = try desktop.start([
                "flock", "--no-fork", desktop.home + "/.local/state/checkem/accounts.lock", "sh", "-c",
                "echo held; exec sleep 600",
            ])
            try waitUntil("another program is writing") { holder.out == "held\n" }
            try window.press("ctrl+d", "ctrl+q")
            try waitUntil("it is out of sight") {
                try desktop.run(["xdotool", "search", "--onlyvisible", "--name", "^Check 'em$"]).status != 0
            }
            holder.signal(SIGSTOP)
            try window.see("dialog: Cannot Change the Account")
        }
    }
}
