import Accounts
import Foundation
import TestSupport
import Testing

/// The quick ways to a code, under X11. Tests/Trials has them on the Wayland desktops.
struct PickTests {
    private let desktop: TestDesktop
    private let amazon: Account
    private let provider =
        "busctl --user --json=short call org.checkem.SearchProvider /org/checkem/SearchProvider"

    init() throws {
        desktop = try TestDesktop()
        amazon = try Account.lasting("Amazon")
        try desktop.store(.lasting("Amazon Web Services"))
        try desktop.store(amazon)
    }

    @Test func aMenuSeesNoCodeAndItsChoiceIsCopiedAndCollected() throws {
        let monitor = try PopupMonitor(desktop)
        try desktop.must("checkem", "pick", "--menu", "tee ~/lines | grep -v Web")
        #expect(try desktop.clipboard == amazon.lastingCode)
        #expect(try desktop.shell("sort ~/lines") == "Amazon Web Services · ada\nAmazon · ada")
        #expect(try monitor.wait(for: "Amazon (ada)").summary == "Code copied")
        #expect(try desktop.caughtCodes == [amazon.lastingCode])
    }

    @Test func duringTheWaitTheClipboardHoldsACodeAndNotWhatItHeldBefore() throws {
        try desktop.shell("printf 'my password' | xclip -selection clipboard &>/dev/null")
        let time = unixNow + 100_000
        let account = try Account(uri: "otpauth://totp/Brief?secret=\(rfcKey)&period=\(time)")
        try desktop.store(account)
        // The clock crawls through the code's last seconds.
        let pick = try desktop.start([
            "env", "FAKETIME_FMT=%s", "faketime", "--exclude-monotonic", "-f", "@\(time - 2) x0.01",
            "checkem", "pick", "--menu", "grep Brief",
        ])
        try waitUntil("the present code is there: \(pick.err)") {
            try desktop.clipboard == desktop.oathtool(account, at: 0)
        }
    }

    @Test func whileTheLockIsClosedTheSearchOffersToOpenIt() throws {
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "lock")
        try desktop.start(["checkem", "search-provider"])
        try desktop.must("gdbus", "wait", "--session", "org.checkem.SearchProvider")
        let found = try desktop.shell("\(provider) org.kde.krunner1 Match s amaz")
        #expect(found.contains("is locked") && !found.contains("Amazon"))
    }

    @Test func aMenuThatCannotRunSaysSoInAPopup() throws {
        let monitor = try PopupMonitor(desktop)
        #expect(try desktop.checkem("pick", "--menu", "no-such-menu").status == 1)
        #expect(try monitor.wait(for: "the menu failed").summary == "No code was taken")
    }

    @Test func theCodeIsTypedIntoDmenu() throws {
        let field = try desktop.start(["dmenu"])
        try waitUntil("dmenu is up") {
            try desktop.run(["xdotool", "search", "--onlyvisible", "--class", "dmenu"]).status == 0
        }
        #expect(try desktop.must("checkem", "code", "amazon", "--autotype") == "")
        try desktop.must("xdotool", "key", "Return")
        #expect(try field.wait().lines == [amazon.lastingCode])
    }

    @Test(arguments: ["code", "pick"])
    func aSpentCodeThatCannotBeTypedIsCopied(command: String) throws {
        try desktop.store("otpauth://hotp/Door?secret=\(rfcKey)&counter=0", id: "door")
        try desktop.shell("mkdir ~/broken; ln -s /bin/false ~/broken/xdotool")
        let taken = try desktop.run(["sh", "-c", "PATH=~/broken:$PATH checkem \(command) door --autotype"])
        #expect(taken.err.contains("Copied"))
        // RFC 4226's first code.
        #expect(try desktop.clipboard == "755224")
    }

    @Test func onATerminalEqualMatchesAreAskedAbout() throws {
        let asked = try desktop.run(["script", "-qec", "checkem code amaz", "/dev/null"], input: "3\n")
        #expect(asked.out.contains("Which one? [1-2]"))
        #expect(asked.status == 1)
        let first = try desktop.listed("code")[0]
        #expect(
            try desktop.must("script", "-qec", "checkem code amaz", "/dev/null", input: "1\n").contains(first)
        )
    }

    @Test func aFreshCodeIsNeverOneThatWasTaken() throws {
        try desktop.store("otpauth://totp/Brief?secret=GEZDGNBVGY3TQOJQ&period=4", id: "brief")
        let taken = try desktop.checkem("code", "brief", "--json").object
        let racers = try (0..<2).map { _ in
            try desktop.start(["checkem", "code", "brief", "--fresh", "--json"])
        }
        let answers = try [taken] + racers.map { try $0.wait().object }
        #expect(Set(answers.compactMap { $0["expires"] as? Int }).count == 3)
        #expect(taken.keys.sorted() == ["code", "expires", "id", "issuer", "name"])
    }

    @Test func theSearchProviderGivesNamesOnlyAndLeavesWhenIdle() throws {
        let process = try desktop.start(["checkem", "search-provider"])
        try desktop.must("gdbus", "wait", "--session", "org.checkem.SearchProvider")
        let match = "\(provider) org.kde.krunner1 Match s amazon"
        let found = try desktop.shell(match)
        #expect(found.contains("[[\"\(amazon.id)\",\"Amazon\""))
        #expect(found.contains("Amazon Web Services"))
        #expect(try !found.contains(amazon.lastingCode))

        try desktop.writeConfig("privacy.search = false")
        #expect(try !desktop.shell(match).contains("Amazon"))
        try desktop.writeConfig("")
        try desktop.control("lock")
        try waitUntil("a locked keyring gives nothing") { try !desktop.shell(match).contains("Amazon") }
        #expect(try process.wait().status == 0)
    }

    @Test func theBarFollowsTheConfigAndTheKeyring() throws {
        let bar = try desktop.start(["checkem", "bar", "--json"])
        try waitUntil("it shows a live GET: \(bar.err)") {
            bar.out.contains(#/"class":\["get","[a-z-]+"\],"text":"\d{6}/#)
        }
        try desktop.writeConfig("privacy.hide-codes = true")
        try waitUntil("it hides it") { bar.out.contains(#""class":["get"],"text":"GET!""#) }
        try desktop.writeConfig("notify.mute = ['amazon']")
        try desktop.store("otpauth://totp/Usual?secret=GEZDGNBVGY3TQOJQ", id: "usual")
        try waitUntil("it counts down") { bar.out.contains(#/"GET in \d+ (min|h|days)"/#) }
        try desktop.control("lock")
        try waitUntil("it says so") { bar.out.contains("Keyring closed") }
    }

    @Test func hiddenCodesStayOffATerminalButReachAScript() throws {
        try desktop.writeConfig("privacy.hide-codes = true")
        let shown = try desktop.must("script", "-qec", "checkem ls", "/dev/null")
        #expect(shown.contains("••••••"))
        #expect(try !shown.contains(amazon.lastingCode))
        #expect(!shown.contains("GET"))
        #expect(try desktop.must("checkem", "list", "web").split(separator: "\n").count == 2)
        #expect(try desktop.must("checkem", "list").contains(amazon.lastingCode))
    }
}
