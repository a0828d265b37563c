import TestSupport
import Testing

extension WindowTests {
    @Test("A search takes spaces, puts the exact name first and is cleared by a copy; codes can be hidden")
    func everyday() throws {
        try TestWindow.run { window, desktop in
            var random = SeededRandom(seed: 16)
            let accounts = try ["Amazon Web Services", "Amazon", "Bank"].map {
                try random.account($0, period: 1 << 30)
            }
            for account in accounts { try desktop.store(account) }
            try window.open(showing: "list item: Amazon")
            try window.type("ban")
            try window.miss("list item: Amazon")
            try window.press("Down", "Escape")
            try window.see("list item: Amazon")
            // Escape in the field hands the keys back to the list.
            try window.type("ban")
            try window.miss("list item: Amazon")
            try window.press("Escape")
            try window.see("list item: Amazon")
            try window.press("Return")
            try waitUntil("the first is copied") { try window.clipboard == accounts[0].code(at: unixNow) }
            try window.copy("something else")
            for (query, account) in zip(["a web", "amazon"], accounts) {
                try window.enter(query)
                try waitUntil("\(account.issuer) is copied") {
                    try window.clipboard == account.code(at: unixNow)
                }
                try window.see("list item: Bank")
            }

            try window.press("ctrl+comma")
            try window.click("switch: Hide Codes")
            try window.press("Escape")
            try window.click("list item: Bank.*activate for a code")
            try window.see(#"list item: Bank \(ada\), \d \d"#)
            try window.click("button: Menu for Bank")
            try window.see("menu item: Show")
            try window.press("q")
            try window.see("dialog: Show the QR Code")
            try window.press("alt+s")
            try window.see(".*: QR code of Bank")
        }
    }
}
