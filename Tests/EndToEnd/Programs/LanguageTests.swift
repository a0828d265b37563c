import Accounts
import TestSupport
import Testing

@Suite("Under a German locale") struct LanguageTests {
    private let desktop: TestDesktop

    init() throws {
        desktop = try TestDesktop()
        desktop.environment.merge(try desktop.variables(speaking: "de_DE")) { $1 }
    }

    @Test("A popup is German, with German numbers")
    func popup() throws {
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(period: 5)
        let popup = try monitor.wait(for: account, at: instant)
        #expect(popup.actions.contains("Code kopieren"))
        #expect(popup.body.contains("1.000.000"))
    }

    @Test("One mistake is German in the popup, and English in the journal and the terminal")
    func mistake() throws {
        try desktop.writeConfig("[gets]\nrare = 7\n")
        let monitor = try PopupMonitor(desktop)
        let daemon = try desktop.start(["checkemd"])
        let popup = try monitor.wait(for: "gets.toml")
        #expect(popup.body.contains("true oder false"))
        #expect(daemon.err.contains("true or false"))
        #expect(try desktop.checkem("status", "--json").out.contains("true or false"))
        #expect(
            try desktop.checkem("add", "--image", "/nowhere.png").err.contains("no such file or directory"))
    }

    @Test("The extension is packed with every language")
    func browser() throws {
        try desktop.must(Checkout.programs + "/checkem-extension", desktop.home + "/packed")
        let german = try readFile(desktop.home + "/packed/extension/_locales/de/messages.json")
        #expect(german.contains("Konto"))
    }
}
