import TestSupport
import Testing

private let acme = "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2"
private let tau = #"{"catches":[{"time":0,"code":"628318","kind":"tau","issuer":"A","name":"a"}]}"#

extension WindowTests {
    @Test("An account is muted from its menu")
    func muting() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try window.open(showing: "list item: Acme")
            try window.click("button: Menu for Acme")
            try window.see("menu item: Mu")
            try window.press("t")
            try waitUntil("it is muted") {
                (try? readFile(desktop.configPath))?.contains("mute = [\"acme\"]") == true
            }
        }
    }

    @Test("Popups are paused, and a resume from elsewhere is followed")
    func pausing() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try window.open(showing: "list item: Acme")
            try window.press("alt+2")
            try window.click("button: _?Pause")
            try window.see("label: Paused until")
            #expect(try desktop.checkem("status", "--json").object["paused_until"] is Int)
            try desktop.must("checkem", "resume")
            try window.see("label: No popups for an hour")
        }
    }

    @Test("A kind shows when its missing codes come")
    func missingCodes() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try desktop.must("checkem", "collection", "--merge", "-", input: tau)
            try window.open(showing: "list item: Acme")
            try window.press("alt+3")
            try window.click("grid cell: Tau, 1 of 2")
            try window.see("grid cell: 628319, missing")
            try window.see(#"label: in \d"#)
        }
    }

    @Test("The collection becomes a card")
    func card() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(acme, id: "acme")
            try desktop.must("checkem", "collection", "--merge", "-", input: tau)
            try window.open(showing: "list item: Acme")
            try window.press("alt+3")
            try window.see("button: _?Share…")
            try window.press("alt+s")
            try window.see(".*: Save the Card")
            try window.press("ctrl+a")
            try window.enter(desktop.home + "/card.svg")
            try waitUntil("it is saved") {
                (try? readFile(desktop.home + "/card.svg"))?.contains("628318") == true
            }
        }
    }
}
