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
}
