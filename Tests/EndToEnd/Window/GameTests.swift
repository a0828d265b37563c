import Accounts
import TestSupport
import Testing

extension WindowTests {
    @Test("A missed GET is claimed from its row and lights the wall, and a heads-up marks its account")
    func game() throws {
        try TestWindow.run { window, desktop in
            let time = (unixNow - 600) / 30 * 30
            let account = try Account.lucky("Lucky", kinds: ["quints"], at: time, period: 30)
            try desktop.store(account)
            try writeFile(
                desktop.home + "/.local/state/checkem/missed.json",
                #"[{"account":"\#(account.id)","time":\#(time)}]"#)
            try window.open(showing: "label: 1 GET is waiting")
            try desktop.must("checkem-gtk", "--account", input: account.id)
            try window.see("label: GET soon")
            try window.click("button: _?Catch( Catch)?$")
            try window.see("label: Caught 1 GET! New kind")
            try window.miss("label: 1 GET is waiting")
            try window.press("alt+3")
            try window.click(".*button: _?Wall")
            try window.see(#"label: 1 of \d+ great numbers"#)
        }
    }

    @Test("A saved wall leaves out a code that is still valid, and says so")
    func savedWall() throws {
        try TestWindow.run { window, desktop in
            // With its start for its period, the code outlasts the test.
            let start = unixNow - 1
            try desktop.store(Account.lucky("Lucky", kinds: ["quints"], at: start, period: start))
            try desktop.must("checkem", "collect")
            try window.open(showing: "list item: Lucky")
            try window.press("alt+3")
            try window.click(".*button: _?Wall")
            try window.click("button: Save the Wall")
            try window.see(".*: Save the Card")
            try window.press("ctrl+a")
            try window.enter(desktop.home + "/wall.svg")
            try window.see("label: Saved the card, without codes that are still valid")
            #expect(try readFile(desktop.home + "/wall.svg").contains(">0 of "))
        }
    }

    @Test("The countdown passes over a GET that would not pop up")
    func countdownToAPopup() throws {
        try TestWindow.run { window, desktop in
            let now = unixNow / 30 * 30
            try desktop.store(Account.lucky("Muted", kinds: ["sexts"], at: now + 600, period: 30))
            try desktop.store(Account.lucky("Heard", kinds: ["sexts"], at: now + 1500, period: 30))
            let kinds = "[gets]\nultra-rare = false\nrare = false\nsexts = true\n"
            try desktop.writeConfig(kinds)
            try window.open(showing: "label: Next GET in (8|9|10) minutes")
            try desktop.writeConfig(kinds + "[notify]\nmute = ['Muted']\n")
            try window.see("label: Next GET in 2[345] minutes")
        }
    }
}
