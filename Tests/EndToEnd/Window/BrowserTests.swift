import Accounts
import Foundation
import TestSupport
import Testing

@Suite("Filling in a browser", .serialized)
struct BrowserTests {
    private static let fields = [
        "plain", "boxes", "boxes-enabled-in-turn", "boxes-by-key", "halves", "controlled", "spaced", "shadow",
        "among-others", "unnamed", "own-frame", "wide-boxes", "enrolment", "no-autofill", "in-a-dialog",
        "boxes-with-an-old-code",
    ]
    private static let noFields = [
        "foreign-frame", "sandboxed-frame", "hidden", "search", "password", "too-short", "subject",
    ]

    @Test(arguments: TestBrowser.Kind.installed)
    func aPairedSiteGetsItsCodeInEveryKindOfFieldAndNoOther(in kind: TestBrowser.Kind) throws {
        try TestWindow.run { window, desktop in
            let (browser, code) = try start(kind, window)
            try desktop.must("checkem", "edit", "acme", "--site", browser.site())
            for page in Self.fields {
                try browser.open(page)
                try browser.pressKey()
                try browser.waitUntilFilled(with: code)
            }
            for page in Self.noFields {
                try window.copy("something else")
                try browser.open(page)
                try browser.pressKey()
                try waitUntil("the code is copied on \(page)") { try window.clipboard == code }
                #expect(try browser.entered() == [], "\(page)")
            }
        }
    }

    @Test(arguments: TestBrowser.Kind.installed)
    func pairingALookAlikeAPageThatLeavesAndAClosedLock(in kind: TestBrowser.Kind) throws {
        try TestWindow.run { window, desktop in
            let (browser, code) = try start(kind, window)
            let popups = try PopupMonitor(desktop)
            func sites() throws -> [String] {
                try desktop.checkem("show", "acme", "--json").object["sites"] as? [String] ?? []
            }
            func press(on page: String, of host: String, andSee name: String) throws {
                try browser.open(page, on: host)
                try browser.pressKey()
                try window.see(name)
            }

            // Its name puts Acme first, and Enter pairs it.
            try press(on: "plain", of: "acme.localhost", andSee: "list item: Acme")
            try window.press("Return")
            try browser.waitUntilFilled(with: code)
            #expect(try sites() == [browser.site("acme.localhost")])

            // The first letter of this one is Cyrillic. Enter refuses it.
            let fake = "xn--cme-5cd.localhost"
            try press(on: "plain", of: fake, andSee: "label: \(fake)")
            try window.enter("acme")
            try window.see("label: Acme is for http://acme.localhost")
            try window.press("Return")
            try window.miss("label: This May Be")
            #expect(try browser.entered() == [])
            #expect(try sites() == [browser.site("acme.localhost")])

            // A counter is not spent on a page that has gone, nor on one without a field.
            try press(on: "plain", of: "door.localhost", andSee: "list item: Door")
            try browser.open("plain", on: fake)
            try window.press("Return")
            try window.see("label: The page has changed")
            try window.press("Escape")
            #expect(try browser.entered() == [])
            try browser.open("search", on: "door.localhost")
            try browser.pressKey()
            try popups.wait(for: "no field for the code")
            try browser.open("plain", on: "door.localhost")
            try browser.pressKey()
            // RFC 4226's first code.
            try browser.waitUntilFilled(with: "755224")

            // Of two accounts on a site, the picker offers just those.
            try desktop.must("checkem", "edit", "door", "--site", browser.site("acme.localhost"))
            try press(on: "plain", of: "acme.localhost", andSee: "list item: Door")
            try window.miss("list item: Bank")
            try window.type("acme")
            try browser.open("plain", on: fake)
            try window.press("Return")
            try popups.wait(for: "the page has changed")
            #expect(try browser.entered() == [])

            try desktop.must("checkem", "edit", "door", "--no-sites")
            try desktop.givePassword(to: "lock --on")
            try desktop.must("checkem", "lock")
            try press(on: "plain", of: "acme.localhost", andSee: "label: Check 'em Is Locked")
            #expect(try browser.entered() == [])
            // Going back to the browser hides the picker, and the key brings it up again.
            try browser.pressKey()
            try waitUntil("the picker is in front") {
                try desktop.run(["xdotool", "getactivewindow", "getwindowname"]).out.hasPrefix("Unlock")
            }
            try window.enter(TestDesktop.lockPassword)
            try browser.waitUntilFilled(with: code)
        }
    }

    /// Returns Acme's code too. The accounts come after the browser's first key presses, which therefore pair nothing.
    private func start(_ kind: TestBrowser.Kind, _ window: TestWindow) throws -> (TestBrowser, String) {
        let desktop = window.desktop
        let popups = try PopupMonitor(desktop)
        let browser = try TestBrowser(kind, on: desktop)
        try popups.wait(for: "no accounts")
        var random = SeededRandom(seed: 35)
        let accounts = try ["Bank", "Acme"].map { try random.account($0, period: 1 << 30) }
        for account in accounts { try desktop.store(account) }
        try desktop.store("otpauth://hotp/Door?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&counter=0", id: "door")
        return (browser, try desktop.oathtool(accounts[1], at: unixNow))
    }
}
