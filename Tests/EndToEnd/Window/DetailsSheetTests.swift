import Foundation
import TestSupport
import Testing

private let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

extension WindowTests {
    @Test("Groups filter, favourites come first, and details are shown and changed")
    func details() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(
                "otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2&order=1&checkem-group=Work", id: "a")
            try desktop.store(
                "otpauth://totp/Bank:ada?secret=JBSWY3DPEHPK3PX3&order=2&checkem-favourite=1&checkem-note=4711",
                id: "b")
            try desktop.shell("convert -size 9x9 xc:red png:- | checkem edit b --icon -")
            try window.open(showing: #"list item: Bank \(ada\), favourite"#)
            try waitUntil("the icon has been drawn") {
                try desktop.shell("ls ~/.cache/checkem/pictures || true") != ""
            }

            // The focus starts on the first row, which is the favourite.
            try window.press("ctrl+e")
            try window.see("label: Bank")
            try window.miss("text.*: Note")
            try window.type("bk")
            try window.press("Tab")
            try window.type("Money, work")
            try window.click(".*button: Show Note")
            try window.see("text.*: Note")
            try window.press("ctrl+End")
            try window.type(" 0815")
            try window.click(".*button: Save")
            try window.see(".*button: Money")
            let shown = try desktop.checkem("show", "b", "--json").object
            #expect(shown["alias"] as? String == "bk")
            #expect(shown["note"] as? String == "4711 0815")
            #expect(shown["groups"] as? [String] == ["Money", "Work"])

            try window.click(".*button: Money")
            try window.miss("list item: Acme")
            try window.click(".*button: All")
            try window.click("list item: Acme")
            try window.press("ctrl+d")
            try window.see(#"list item: Acme \(ada\), favourite"#)
        }
    }

    @Test("A link's PIN is asked for, and a new key under an old name can replace the old one")
    func newKeys() throws {
        try TestWindow.run { window, desktop in
            try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
            try window.open(showing: "list item: Acme")
            try window.copy("otpauth://yaotp/Acme:ada?secret=LA2V6KMCGYMWWVEW64RNP3JA3I")
            try window.paste(expecting: "Enter the PIN")
            try window.enter("7586")
            try window.see("dialog: Add This Account")
            try window.press("alt+a")
            try window.see("dialog: Replace the Old Key")
            try window.press("alt+r")
            try waitUntil("the account has the new key") {
                try desktop.must("checkem", "code", "a", "--at", "@1581064020") == "oactmacq"
            }
            #expect(try desktop.checkem("list", "--removed", "--json").rows.count == 1)
        }
    }
}
