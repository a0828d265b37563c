import Accounts
import Foundation
import Icons
import TestSupport
import Testing

/// RFC 4226's key, whose first codes are 755224 and 287082.
private let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
/// A period so long that no code changes during a test.
private let ages = 1 << 30

private func uri(_ issuer: String, key: Int, period: Int = ages) -> String {
    "otpauth://totp/\(issuer):ada?secret=JBSWY3DPEHPK3PX\(key)&period=\(period)&order=\(key)"
}

@Suite(.serialized)
struct WindowTests {
    @Test("A click copies a code, collects a GET and spends a counter, and expiry clears the clipboard")
    func copying() throws {
        try TestWindow.run { window, desktop in
            let code = try desktop.oathtool(Account(uri: uri("Lucky", key: 3)), at: unixNow)
            try desktop.store(uri("Lucky", key: 3), id: "lucky")
            try desktop.store("otpauth://hotp/Token:ada?secret=\(rfcKey)&counter=0", id: "token")
            try desktop.store(uri("Brief", key: 2, period: 3), id: "brief")
            try desktop.writeConfig(
                "[gets]\nultra-rare = false\nrare = false\n[[custom]]\nname = 'mine'\ncodes = ['\(code)']")
            try window.open(showing: "label: Live now")

            try window.click("list item: Lucky.*Mine GET!!!")
            try window.see("label: Copied. New kind: Mine!")
            #expect(try window.clipboard == code)
            let catches = try desktop.checkem("collection", "--json").object["catches"] as? [[String: Any]]
            #expect(catches?.map { $0["code"] as? String } == [code])

            for expected in ["755224", "287082"] {
                try window.click("list item: Token")
                try waitUntil("\(expected) is copied") { try window.clipboard == expected }
            }
            #expect(try desktop.lookUp(id: "token").contains("counter=2"))

            try window.see(#"label: next \d{3} \d{3}"#)
            try window.click("list item: Brief")
            try waitUntil("the expired code is cleared") { try window.clipboard == "" }
            try window.click("list item: Brief")
            try window.see("list item: Brief")
            try window.copy("something else")
            let copied = unixNow

            try desktop.must("checkem-gtk", "--collection")
            try window.click("grid cell: Mine, 1 of 1")
            try window.see("list item: \(code), Lucky")
            try window.press("Escape")
            try window.see("window: Check 'em")
            try waitUntil("that code has expired") { unixNow > copied + 3 }
            try window.press("ctrl+q")
            #expect(try window.program?.wait().status == 0)
            #expect(try window.clipboard == "something else")
        }
    }

    @Test("Accounts are searched, renamed, moved, shown and removed, and follow the command")
    func editing() throws {
        try TestWindow.run { window, desktop in
            for (key, issuer) in zip(2..., ["Acme", "Bank", "Cloud"]) {
                try desktop.store(uri(issuer, key: key), id: issuer)
            }
            try window.open(showing: "list item: Cloud")
            try window.press("alt+Down")
            try window.expectIssuers("Bank", "Acme", "Cloud")
            try window.drag("list item: Cloud", onto: "list item: Bank")
            try window.expectIssuers("Cloud", "Bank", "Acme")

            try window.type("ban")
            try window.miss("list item: Cloud")
            try window.press("Down", "F2")
            try window.see("window: Rename")
            try window.enter("<b>Bank & Co")
            try window.see("label: <b>Bank & Co")
            try window.expectIssuers("Cloud", "<b>Bank & Co", "Acme")

            try window.press("Delete")
            try window.see("label: Removed <b>Bank & Co")
            try window.expectIssuers("Cloud", "Acme")
            try window.press("ctrl+z")
            try window.expectIssuers("Cloud", "<b>Bank & Co", "Acme")
            try window.miss("label: Removed")
            try window.click("list item: <b>Bank")
            try window.press("Delete")
            try window.click("button: _?Undo")
            try window.expectIssuers("Cloud", "<b>Bank & Co", "Acme")

            try desktop.must("checkem", "rename", "acme", "--issuer", "Bandstand")
            try window.click("button: Menu for Bandstand")
            try window.see("menu item: Show")
            try window.press("q")
            try window.see(".*: QR code of Bandstand")
            try waitUntil("the QR code on the screen is the account's") {
                try desktop.shell("import -window root png:- | checkem-qr read").contains(
                    "secret=JBSWY3DPEHPK3PX2")
            }
        }
    }

    @Test("A key, a link, a picture and a backup are added, and none without a yes")
    func adding() throws {
        try TestWindow.run { window, desktop in
            let misuse = try desktop.run(["checkem-gtk", rfcKey])
            #expect(misuse.status == 2)
            #expect(!misuse.err.contains(rfcKey))
            try window.open(showing: "label: No Accounts Yet")
            try window.press("ctrl+n")
            try window.see("window: Add an Account")
            try window.type("jbsw y3d!")
            try window.see("label: Character 9")
            try window.press("BackSpace")
            try window.enter("p ehpk 3pxp")
            try window.enter("Typed")
            try window.see("list item: Typed")
            #expect(
                try desktop.shell("secret-tool search application checkem").contains(
                    "secret=JBSWY3DPEHPK3PXP"))

            #expect(try desktop.run(["checkem-gtk", uri("Stray", key: 2)]).status == 2)
            for (issuer, answer) in [("Refused", "Cancel"), ("Linked", "Add")] {
                try window.copy(uri(issuer, key: 2))
                try window.paste(expecting: "Add This Account")
                try window.see("list item: \(issuer)")
                try window.click("button: _?\(answer)( \(answer))?$")
                try window.see("window: Check 'em")
            }
            try window.expectIssuers("Typed", "Linked")

            let picture = desktop.home + "/code.png"
            try desktop.must("qrencode", "-o", picture, uri("Pasted", key: 3))
            try window.copy(file: picture, as: "image/png")
            try window.paste(expecting: "Add This Account")
            try window.press("alt+a")
            try window.expectIssuers("Typed", "Linked", "Pasted")

            try window.press("ctrl+o")
            try window.see(".*: Open a Picture or Backup")
            try window.choose(file: InventedExport("aegis-encrypted.json").path)
            try window.see("window: Open Backup")
            try window.enter("wrong")
            try window.see("label: The password is wrong")
            try window.press("ctrl+a")
            try window.enter(InventedExport.password)
            try window.see("dialog: Add 4 Accounts")
            try window.press("Return")
            try window.expectIssuers("Typed", "Linked", "Pasted", "Acme", "Café R&D", "Door", "Steam")
        }
    }

    @Test("An import counts what is new, survives a cancelled password, and takes only what is ticked")
    func importing() throws {
        try TestWindow.run { window, desktop in
            var random = SeededRandom(seed: 45)
            let accounts = try (0..<12).map { try random.account("Site \($0)") }
            for account in accounts.prefix(10) { try desktop.store(account) }
            let list = desktop.home + "/list.txt"
            try writeFile(list, "My accounts\n" + accounts.map { $0.uri + "\n" }.joined())
            try window.open(showing: "list item: Site")

            let files = [InventedExport("aegis-encrypted.json").path, list]
            try window.copy(files.map { "file://\($0)\r\n" }.joined(), as: "text/uri-list")
            try window.paste(expecting: "Open Backup")
            try window.press("Escape")
            try window.see("dialog: Add 2 Accounts")
            try window.see("label: Another 10 are already here. Not everything can be added")
            try window.press("Escape")
            try window.see("window: Check 'em")

            try window.press("ctrl+o")
            try window.see(".*: Open a Picture or Backup")
            try window.choose(file: list)
            try window.see("label: Another 10 are already here.$")
            try window.click("check ?box: Site 11")
            try window.see("label: Add 1 Account")
            try window.press("alt+a")
            try window.see("label: Added Site 10")
            try window.press("ctrl+o")
            try window.see(".*: Open a Picture or Backup")
            try window.choose(file: list)
            try window.see("dialog: Add 1 Account")
            try window.press("Return")
            try window.see("label: .*Anyone who finds the file")
        }
    }

    @Test("The switches write gets.toml and follow it, and icons are fetched after a warning")
    func settings() throws {
        try TestWindow.run { window, desktop in
            let server = try IconServer(for: desktop)
            try server.serveLogo(of: "acme.com", colour: "red")
            let original = try "# Mine\n" + readFile(desktop.configPath)
            try desktop.writeConfig(original)
            try desktop.store(uri("Acme", key: 2, period: 30), id: "acme")
            try window.open(showing: "label: A$")
            try window.press("F10")
            try window.see("menu item: .*Fetch")
            try window.press("f")
            try window.see("label: This tells 127.0.0.1")
            #expect(server.requests == [])
            try window.press("alt+f")
            try waitUntil("the icon is fetched") { server.requests.contains("acme.com") }
            try window.see("window: Check 'em")
            try window.miss("label: A$")

            try window.press("alt+2")
            try window.see("label: About 0.9 popups in a day")
            try window.click("switch: Pi")
            try window.see("label: 33 of 39 kinds on")
            #expect(try readFile(desktop.configPath) == original + "\n[gets]\npi = false\n")
            try window.click("switch: All of Ultra-rare")
            try window.see("label: 34 of 39 kinds on")
            try window.click("list item: Popups")
            try window.see("label: Ultra-rare only")
            try window.click("switch: Play a Sound")
            try waitUntil("the sound is off") { try readFile(desktop.configPath).contains("sound = false") }

            try desktop.writeConfig("[gets]\ncommon = true\n")
            try window.see("label: About 5 popups in a day")
            try desktop.writeConfig("[gets]\ncomon = true\n")
            try window.review("Line 2: unknown kind")
            try window.see("label: The popup service is off")
        }
    }

    @Test("A locked keyring hides the codes and asks for nothing until Unlock is clicked")
    func unlocking() throws {
        try TestWindow.run { window, desktop in
            try desktop.store(uri("Acme", key: 2), id: "acme")
            try desktop.control("lock")
            try desktop.start(["env", "GCR_PERSIST=1", "NO_AT_BRIDGE=1", "/usr/libexec/gcr-prompter"])
            try desktop.must("gdbus", "wait", "--session", "org.gnome.keyring.SystemPrompter")
            func isPrompting() throws -> Bool {
                try desktop.run(["xdotool", "getactivewindow", "getwindowname"]).out.contains("Unlock")
            }
            try window.open(showing: "label: Keyring Locked")
            #expect(try !isPrompting())
            try window.click("button: Unlock")
            try waitUntil("the keyring asks for its password", isPrompting)
            try window.enter("desktop")
            try window.see("list item: Acme")
            try desktop.control("lock")
            try window.see("label: Keyring Locked")
        }
    }
}
