import TestSupport
import Testing

extension WindowTests {
    @Test("Backups are set up, an export is written, and a lost account is restored")
    func safeguards() throws {
        try TestWindow.run { window, desktop in
            let password = "correct horse battery"
            func choose(_ title: String, _ path: String) throws {
                try window.see(".*: The Same Again")
                try window.enter(password)
                try window.enter(password)
                try window.see(".*: \(title)")
                try window.press("ctrl+l", "ctrl+a")
                try window.enter(path)
            }
            try desktop.store("otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PXP", id: "acme")
            try desktop.must("rm", desktop.home + "/.local/state/checkem/backup-offered")
            try desktop.must("mkdir", desktop.home + "/Safe")
            try window.open(showing: "list item: Acme")
            try waitUntil("backups are offered") {
                (try? readFile(desktop.home + "/.local/state/checkem/backup-offered")) != nil
            }
            try window.press("F10")
            try window.see("menu item: .*Backups")
            try window.press("b")
            try window.click("button: _?Set Up…")
            try choose("Choose a Folder for Backups", desktop.home + "/Safe")
            try waitUntil("there is a backup") {
                try desktop.checkem("status", "--json").object["last_backup"] is Int
            }
            try window.see("window: Check 'em")

            try window.press("F10")
            try window.see("menu item: .*Export")
            try window.press("e")
            try choose("Export the Accounts", desktop.home + "/out.json")
            try waitUntil("it is exported") { (try? readFile(desktop.home + "/out.json")) != nil }
            let reader = Checkout.root + "/Tests/Peers/read_aegis.py"
            #expect(try desktop.run([reader, desktop.home + "/out.json"], input: password).rows.count == 1)

            try desktop.must("secret-tool", "clear", "application", "checkem", "id", "acme")
            try window.see("label: 1 missing account can be recovered")
            try window.click("button: _?Recover…")
            try window.see("label: Type the password")
            try window.enter(password)
            try window.see("dialog: Recovered")
            try window.press("Escape")
            try window.expectIssuers("Acme")
            try window.miss("label: 1 missing account")

            try window.press("F10")
            try window.see("menu item: .*Backups")
            try window.press("b")
            try window.click("button: C_?heck…")
            try window.see("label: Type the password")
            try window.enter(password)
            try window.see("label: The password is right")
            try desktop.must("secret-tool", "clear", "application", "checkem", "type", "backup-key")
            #expect(try desktop.checkem("backup").status == 1)
            try window.see("label: The keyring has no key")
            try window.press("F10")
            try window.see("menu item: .*Backups")
            try window.press("b")
            try window.see("button: _?Change…")
            try window.press("Escape")

            try desktop.control("stop keyring")
            try window.see("label: There is no keyring; your accounts can be recovered")
        }
    }
}
