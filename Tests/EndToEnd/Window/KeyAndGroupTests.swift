import Foundation
import TestSupport
import Testing

/// RFC 6238's key, whose code at second 59 is 287082.
private let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
private let acme = "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2"

extension WindowTests {
    @Test("A new key replaces an account's own and leaves the clipboard, and groups are muted by switches")
    func keyAndGroups() throws {
        try TestWindow.run { window, desktop in
            func expectMuted(_ groups: String...) throws {
                try waitUntil("the muted groups are \(groups)") {
                    let notify = try desktop.checkem("check", "--json").object["notify"] as? [String: Any]
                    return notify?["mute-groups"] as? [String] == groups
                }
            }
            try desktop.store(acme + "&checkem-group=R%26D", id: "a")
            try desktop.writeConfig("[notify]\nmute-groups = [' r&d', 'Gone']\n")
            try window.copy(rfcKey)
            try window.open(showing: "list item: Acme")

            try window.press("ctrl+e")
            try window.click(".*: New Key or otpauth Link")
            try window.enter("123456")
            try window.see("label: That looks like a code")
            try window.press("ctrl+a")
            try window.enter(rfcKey)
            try waitUntil("the account has the new key") {
                try desktop.must("checkem", "code", "a", "--at", "@59") == "287082"
            }
            #expect(try desktop.checkem("list", "--removed", "--json").rows.count == 1)
            try waitUntil("the key is off the clipboard") { try window.clipboard == "" }

            try window.see("window: Check 'em")
            try window.press("alt+2")
            try window.click("list item: Popups")
            try window.click(".*: Mute Accounts That Match")
            try window.press("Tab", "Tab", "Tab", "space")
            try expectMuted("Gone")
            // The focus has stayed on that row.
            try window.see("label: .*1 muted")
            try window.press("space")
            try expectMuted("Gone", "R&D")
            try window.press("Down", "space")
            try expectMuted("R&D")
        }
    }
}
