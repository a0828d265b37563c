import TestSupport
import Testing

extension WindowTests {
    @Test("Backups are set up, an export is written, and a lost account is restored")
    func safeguards() throws {
        try TestWindow.run { window, desktop in
            let password = "correct horse battery"
            try desktop.store("otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PXP", id: "acme")
            try window.open(showing: "list item: Acme")
            try window.review("Your accounts have no backup")
            try window.click("button: Set _?Up…")
            try window.see(".*: The Same Again")
            for _ in 0..<2 { try window.enter(password) }
            try waitUntil("there is a backup") {
                try desktop.checkem("status", "--json").object["last_backup"] is Int
            }
            try window.choose(menuItem: "e")
            try window.see(".*: The Same Again")
            for _ in 0..<2 { try window.enter(password) }
            try window.see(".*: Export the Accounts")
            try window.copy(desktop.home + "/out.json")
            try window.press("ctrl+a", "ctrl+v")
            try window.click("button: _?Save")
            try waitUntil("it is exported") { (try? readFile(desktop.home + "/out.json")) != nil }
            let reader = Checkout.root + "/Tests/Peers/read_aegis.py"
            #expect(try desktop.run([reader, desktop.home + "/out.json"], input: password).rows.count == 1)

            try desktop.must("secret-tool", "clear", "application", "checkem", "id", "acme")
            try window.see("label: 1 account is missing")
            try window.review("1 missing account can be recovered")
            try window.click("button: _?Recover…")
            try window.see("label: Type the password")
            try window.enter(password)
            try window.see("dialog: Recovered")
            try window.press("Escape")
            try window.expectIssuers("Acme")
            try window.miss("label: 1 account is missing")

            try window.choose(menuItem: "b")
            try window.click("button: C_?heck…")
            try window.see("label: Type the password")
            try window.enter(password)
            try window.see("label: The password is right")
            try desktop.must("secret-tool", "clear", "application", "checkem", "type", "backup-key")
            #expect(try desktop.checkem("backup").status == 1)
            try window.review("The keyring has no key")
            try window.press("Escape")

            try desktop.control("stop keyring")
            try window.see("label: There is no keyring; your accounts can be recovered")
        }
    }
}
