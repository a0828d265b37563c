import Foundation
import TestSupport
import Testing

/// checkem-gtk on a desktop of its own, worked with real clicks and keys by scripts/window/driver.py.
/// A name is a regular expression for the start of "role: accessible name".
final class TestWindow {
    let desktop: TestDesktop
    private(set) var program: Child?
    private let driver = Checkout.root + "/scripts/window/driver.py"

    /// Fails the test if GTK has anything to say, at any time.
    static func run(_ body: (TestWindow, TestDesktop) throws -> Void) throws {
        let window = try TestWindow()
        defer { window.expectNoComplaints() }
        try body(window, window.desktop)
    }

    private init() throws {
        desktop = try TestDesktop()
        desktop.environment["GTK_A11Y"] = "atspi"
        desktop.environment["AT_SPI_BUS_ADDRESS"] = desktop.environment["DBUS_SESSION_BUS_ADDRESS"]
        // Where gvfs is installed, it would complain that its services do not start here.
        desktop.environment["GIO_USE_VOLUME_MONITOR"] = "unix"
        desktop.environment["GSETTINGS_BACKEND"] = "memory"
        try writeFile(desktop.home + "/.config/gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=0\n")
        try writeFile(desktop.home + "/.local/state/checkem/setup.json", "[]")
        let session = try desktop.start([driver, "session"])
        try waitUntil("the window manager is up: \(session.err)") { session.out == "ready\n" }
    }

    private func expectNoComplaints() {
        let lines = (program?.err ?? "").split(separator: "\n")
        // There is no sound server here.
        #expect(lines.filter { !$0.contains("pw-play") } == [])
    }

    func open() throws {
        expectNoComplaints()
        program = try desktop.start(["checkem-gtk"])
    }

    func open(showing name: String) throws {
        try open()
        try see(name)
    }

    @discardableResult
    func see(_ name: String) throws -> String { try desktop.must(driver, "see", name) }
    func miss(_ name: String) throws { try desktop.must(driver, "miss", name) }
    func click(_ name: String) throws { try desktop.must(driver, "click", name) }
    func drag(_ name: String, onto target: String) throws { try desktop.must(driver, "drag", name, target) }

    /// For a letter that the keyboard lacks, xdotool changes the keymap for a moment, which a busy window
    /// misses. Those go by their number instead.
    func type(_ text: String) throws {
        let plain = text.unicodeScalars.prefix(while: \.isASCII)
        try desktop.must("xdotool", "type", "--file", "-", input: String(plain))
        let rest = text.unicodeScalars.dropFirst(plain.count)
        guard let letter = rest.first else { return }
        try press("ctrl+shift+u")
        try type(String(letter.value, radix: 16) + " " + String(rest.dropFirst()))
    }

    func enter(_ text: String) throws {
        try type(text)
        try press("Return")
    }

    /// In a file chooser. That of GTK 4.18 fails an assertion if a path is typed faster than it can list folders.
    func choose(file path: String) throws {
        try copy(path)
        try press("ctrl+l", "ctrl+v")
        try see(".*: Open$")
        try press("Return")
    }

    func press(_ keys: String...) throws { for key in keys { try desktop.must("xdotool", "key", key) } }

    /// Turns the wheel over the middle of the window, far enough to show the next rows.
    func scroll() throws {
        try desktop.must(
            "xdotool", "getactivewindow", "mousemove", "--window", "%1", "230", "400", "click", "--repeat",
            "3", "5")
    }

    var clipboard: String {
        get throws { try desktop.run(["xclip", "-selection", "clipboard", "-out"]).out }
    }

    /// Returns once the clipboard is ours.
    func copy(_ text: String = "", file: String? = nil, as type: String = "UTF8_STRING") throws {
        let owner = try desktop.start(
            ["xclip", "-quiet", "-selection", "clipboard", "-target", type] + (file.map { [$0] } ?? []),
            input: text)
        try waitUntil("xclip has the clipboard") { owner.err.contains("Waiting") }
    }

    /// GTK learns what a new owner of the clipboard offers a moment after it has one.
    func paste(expecting title: String) throws {
        try waitUntil("a paste brings up \(title)") {
            try press("ctrl+v")
            if try see("(dialog|window): (\(title)|Nothing to Paste)").contains(title) { return true }
            try press("Escape")
            try see("window: Check 'em")
            return false
        }
    }

    /// Opens an item of the main menu by its letter.
    func choose(menuItem letter: String) throws {
        try see("window: Check 'em")
        try press("F10")
        try see("menu item: .*Backups")
        try press(letter)
    }

    /// Opens the list of problems, and waits for one.
    func review(_ problem: String) throws {
        try waitUntil("there is the problem \(problem)") {
            try see("button: Re_?view")
            try press("alt+v")
            try see("window: Needs Attention")
            if try desktop.must(driver, "names").contains(problem) { return true }
            try press("Escape")
            return false
        }
    }

    /// Waits until the command lists these issuers, in this order.
    func expectIssuers(_ expected: String...) throws {
        var issuers: [String?] = []
        try waitUntil("the accounts are \(expected), not \(issuers)") {
            issuers = try desktop.checkem("list", "--json").rows.map { $0["issuer"] as? String }
            return issuers == expected
        }
    }
}
