import Glibc
import TestSupport
import Testing

extension TestDesktop {
    /// Starts a stand-in from Tests/Peers under a keyring's name. `habits` are variables for it.
    fileprivate func startStandIn(_ name: String, file: String, habits: [String] = []) throws -> Child {
        let script = name == "oo7-daemon" ? name : "secret_service.py"
        try must("ln", "-sf", Checkout.root + "/Tests/Peers/" + script, "\(home)/\(name)")
        let keyring = try start(["env"] + habits + ["\(home)/\(name)", "\(home)/.local/share/\(file)"])
        try waitUntil("it is on the bus: \(keyring.err)") {
            try shell(
                "busctl --user call org.freedesktop.DBus / org.freedesktop.DBus NameHasOwner s org.freedesktop.secrets"
            ) == "b true"
        }
        return keyring
    }
}

@Suite("Habits of keyrings that the installed ones cannot show")
struct StandInKeyringTests {
    private let accounts = ["totp/Acme", "hotp/Bank", "totp/Old", "totp/Back"].enumerated().map {
        "otpauth://\($1):ada?secret=JBSWY3DPEHPK3PX\($0 + 2)\n"
    }.joined()

    @Test("On oo7-daemon, every change is there after a restart")
    func oo7() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        let first = try desktop.startStandIn("oo7-daemon", file: "keyrings/v1/login.keyring")
        try desktop.must("checkem", "import", "-", input: accounts)
        try desktop.must("checkem", "edit", "acme", "--key", input: rfcKey)
        let spent = try desktop.must("checkem", "code", "bank")
        try desktop.shell("checkem remove old --yes; checkem remove back --yes; checkem restore back")
        first.signal(SIGKILL)
        try first.wait()
        _ = try desktop.startStandIn("oo7-daemon", file: "keyrings/v1/login.keyring")
        #expect(try desktop.listed("issuer") == ["Acme", "Bank", "Back"])
        #expect(try desktop.must("checkem", "code", "acme", "--at", "@59") == "287082")
        #expect(try desktop.must("checkem", "code", "bank") != spent)
        #expect(try desktop.checkem("list", "--removed", "--json").rows.count == 2)
    }

    @Test("On oo7-daemon, changing or deleting an item keeps another that has the same attributes")
    func oo7Twins() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        let file = "keyrings/v1/login.keyring"
        let first = try desktop.startStandIn("oo7-daemon", file: file)
        for uri in accounts.split(separator: "\n") {
            try desktop.must(
                "gdbus", "call", "--session", "--dest=org.freedesktop.secrets",
                "--object-path=/org/freedesktop/secrets/collection/login",
                "--method=org.freedesktop.Secret.Collection.CreateItem",
                "{'org.freedesktop.Secret.Item.Attributes': <{'application': 'checkem', 'type': 'account', 'id': 'x'}>}",
                "('/', [], \(Array(uri.utf8)), 'text/plain')", "false")
        }
        try desktop.shell("checkem rename acme --issuer Ajax; checkem remove old --yes")
        try desktop.must("checkem", "lock", "--on", "--password-stdin", input: "first")
        try desktop.must("checkem", "lock", "--change-password", "--password-stdin", input: "first\nsecond")
        try desktop.must("checkem", "lock")
        first.signal(SIGKILL)
        try first.wait()
        _ = try desktop.startStandIn("oo7-daemon", file: file)
        #expect(try desktop.checkem("unlock", "--password-stdin", input: "first").status == 1)
        try desktop.must("checkem", "unlock", "--password-stdin", input: "second")
        #expect(try Set(desktop.listed("issuer")) == ["Ajax", "Bank", "Back"])
        #expect(try desktop.checkem("list", "--removed", "--json").rows.count == 1)
    }

    @Test("On oo7-daemon, no key goes in clear into a keyring without a password, even an empty one")
    func oo7WithoutPassword() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        _ = try desktop.startStandIn("oo7-daemon", file: "keyrings/v1/login.keyring", habits: ["PASSWORD="])
        #expect(try desktop.checkem("import", "-", input: accounts).status == 1)
        #expect(
            try desktop.run(["grep", "-r", "JBSWY3DP", desktop.home + "/.local/share/keyrings"]).status == 1)
    }

    @Test("On oo7-daemon, accounts are found after a slow start, and in a locked keyring beside the default")
    func oo7Hidden() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        let file = "keyrings/v1/login.keyring"
        let first = try desktop.startStandIn("oo7-daemon", file: file)
        try desktop.must("checkem", "import", "-", input: accounts)
        first.signal(SIGKILL)
        try first.wait()
        try desktop.startDaemon()
        let slow = try desktop.startStandIn("oo7-daemon", file: file, habits: ["LATE=2"])
        try desktop.waitForStatus("accounts", 4)
        slow.signal(SIGKILL)
        try slow.wait()
        try desktop.shell("cd ~/.local/share/keyrings/v1; mv login.keyring Old_one.keyring")
        _ = try desktop.startStandIn("oo7-daemon", file: file, habits: ["PASSWORD=another"])
        try desktop.store("otpauth://totp/New?secret=\(rfcKey)", id: "new")
        let listed = try desktop.checkem("list", "--json")
        #expect(listed.rows.count == 5, "\(listed.out)\(listed.err)")
    }

    @Test(
        "On ksecretd, every change is saved before the command ends, and a HOTP code needs its counter saved")
    func ksecretd() throws {
        let desktop = try TestDesktop()
        let wallet = desktop.home + "/.local/share/kwalletd/kdewallet.kwl"
        try desktop.control("stop keyring")
        _ = try desktop.startStandIn("ksecretd", file: "kwalletd/kdewallet.kwl")
        #expect(try !desktop.checkem("import", "-", input: accounts).err.contains("not known"))
        #expect(try readFile(wallet).contains("Back"))
        #expect(try desktop.checkem("rename", "old", "--issuer", "Older").err == "")
        #expect(try readFile(wallet).contains("Older"))
        #expect(try desktop.checkem("code", "bank").err == "")
        #expect(try readFile(wallet).contains("counter=1"))

        try writeFile(desktop.home + "/.local/share/kwalletd/cannot-save", "")
        let refused = try desktop.checkem("code", "bank")
        #expect(refused.out == "")
        #expect(refused.err.contains("could come again"))
    }

    @Test("GNOME Keyring's wrong answer to a first call is not taken for a missing keyring")
    func firstCall() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        _ = try desktop.startStandIn("gnome-keyring-daemon", file: "keyrings/stand-in.keyring")
        #expect(try desktop.status["keyring"] as? String == "open")
        try desktop.must("checkem", "import", "-", input: accounts)
        #expect(try desktop.listed("issuer") == ["Acme", "Bank", "Old", "Back"])
    }

    @Test("A prompt that KWallet drops, because another program has unlocked it, is no failure")
    func droppedPrompt() throws {
        let desktop = try TestDesktop()
        try desktop.control("stop keyring")
        _ = try desktop.startStandIn("kwalletd6", file: "kwalletd/kdewallet.kwl")
        #expect(try desktop.checkem("list", "--json").json as? [String] == [])
    }

    @Test("KeePassXC's save is seen when its list of databases is in the state folder")
    func keePassXC() throws {
        let desktop = try TestDesktop()
        try desktop.useKeePassXC()
        try writeFile(
            desktop.home + "/.local/state/keepassxc/keepassxc.ini",
            "[General]\nLastDatabases=\(desktop.home)/secrets.kdbx\n")
        // The command alone sees an empty cache.
        let added = try desktop.run(
            ["env", "XDG_CACHE_HOME=\(desktop.home)/empty", "checkem", "import", "-"], input: accounts)
        #expect(added.status == 0)
        #expect(!added.err.contains("not known"))
    }
}
