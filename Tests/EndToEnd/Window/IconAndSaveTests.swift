import Foundation
import TestSupport
import Testing

extension WindowTests {
    @Test("An icon is chosen for one account, and a pack gives one to another")
    func ownIcons() throws {
        try TestWindow.run { window, desktop in
            func expectIcon(of id: String) throws {
                try waitUntil("\(id) has an icon") {
                    try desktop.must("checkem", "show", id).contains("its own picture")
                }
            }
            try desktop.store("otpauth://totp/Acme:ada?secret=JBSWY3DPEHPK3PX2&order=1", id: "a")
            try desktop.store("otpauth://totp/Bank:ada?secret=JBSWY3DPEHPK3PX3&order=2", id: "b")
            try writeFile(
                desktop.home + "/pack.json", #"{"icons": [{"filename": "b.png", "issuer": ["bank"]}]}"#)
            try desktop.shell(
                """
                cd; convert -size 9x9 xc:red a.png; convert -size 9x9 xc:blue b.png
                python3 -m zipfile --create pack.zip pack.json b.png
                """)
            try window.open(showing: "list item: Acme")

            try window.press("ctrl+e")
            try window.click("button: Choose an Icon")
            try window.see(".*: Open$")
            try window.choose(file: desktop.home + "/a.png")
            try window.see("label: Its own picture")
            try window.click(".*button: _?Save")
            try expectIcon(of: "a")

            try window.see("window: Check 'em")
            try window.press("F10")
            try window.see("menu item: .*Import an Icon Pack")
            try window.press("i")
            try window.see(".*: Open$")
            try window.choose(file: desktop.home + "/pack.zip")
            try expectIcon(of: "b")
            try window.see("window: Check 'em")
            try window.miss("label: [AB]$")
        }
    }

    @Test("A move that the keyring is not seen to save is warned of")
    func unconfirmedSave() throws {
        try TestWindow.run { window, desktop in
            try desktop.useKeePassXC()
            for (key, issuer) in [2: "Acme", 3: "Bank"] {
                try desktop.must(
                    "checkem", "add", input: "otpauth://totp/\(issuer)?secret=JBSWY3DPEHPK3PX\(key)")
            }
            try window.open(showing: "list item: Acme")
            // Without KeePassXC's notes, nothing says which file it saves to.
            try desktop.shell("rm -r ~/.cache/keepassxc; touch ~/.cache/keepassxc")
            try window.press("alt+Down")
            try window.see("dialog: Worth a Check")
        }
    }
}
