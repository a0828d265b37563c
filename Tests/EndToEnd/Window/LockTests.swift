import Accounts
import TestSupport
import Testing

extension WindowTests {
    @Test(
        "The lock is set up, takes every key out of the window's memory, and keeps a note that was being typed"
    )
    func locking() throws {
        try TestWindow.run { window, desktop in
            let uri =
                "otpauth://totp/Acme:ada?secret=MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR&digits=10&period=\(1 << 30)&checkem-note=recovery-4711-0815-4242"
            let account = try Account(uri: uri)
            try desktop.store(uri, id: "a")
            try window.open(showing: "list item: Acme")
            try window.press("ctrl+l")
            try window.see("label: A forgotten password is final")
            for _ in 0..<2 { try window.enter(TestDesktop.lockPassword) }
            try window.see("dialog: Keep Backups Too")
            try window.press("Escape")
            try window.click("list item: Acme")
            try window.press("ctrl+e")
            try window.click("button: Show _?Note")
            try window.see("text.*: Note")
            try window.type("typed ")
            #expect(try !desktop.traces(of: account).isEmpty)

            try desktop.must("checkem", "lock")
            try window.see("label: Check 'em Is Locked")
            var traces: [String] = []
            try waitUntil("all is forgotten: \(traces)", seconds: 10) {
                traces = try desktop.traces(of: account)
                return traces.isEmpty
            }
            try window.enter("wrong")
            try window.see("label: The password is wrong")
            try window.enter(TestDesktop.lockPassword)
            try window.click("button: _?Save")
            try waitUntil("the note is saved") { try desktop.checkem("show", "acme").out.contains("typed ") }
        }
    }

    @Test("A key that is being typed outlasts Escape, a closing and a forgotten password")
    func forgottenPassword() throws {
        try TestWindow.run { window, desktop in
            try desktop.store("otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2", id: "a")
            try desktop.givePassword(to: "lock --on")
            let key = try desktop.must("checkem", "recovery-key")
            try window.open(showing: "list item: Acme")
            try window.press("ctrl+n")
            try window.see("window: Add an Account")
            try window.enter("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ")
            try window.type("Bank")
            try window.press("Escape")
            try window.see("dialog: Discard What You Typed")
            try window.press("Escape")
            try window.miss("dialog: Discard What You Typed")

            try desktop.must("checkem", "lock")
            try window.miss("window: Add an Account")
            try window.click("button: _?Forgot the Password")
            try window.click("button: Use Recovery Key")
            try window.see("label: Type the key from your sheet")
            try window.enter(key.lowercased())
            try window.see("window: New Password")
            for _ in 0..<2 { try window.enter("the new password") }
            try window.see("label: Its code right now")
            try window.click("button: _?Add( Add)?$")
            try window.see("list item: Bank")
            try desktop.must("checkem", "unlock", "--password-stdin", input: "the new password")
            #expect(try desktop.must("checkem", "code", "bank", "--at", "@59") == "287082")
        }
    }
}
