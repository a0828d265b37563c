import Accounts
import Foundation
import TestSupport
import Testing

@Suite struct LockTests {
    /// Its code lasts for years, and has ten digits, which memory does not hold by chance.
    private static let uri =
        "otpauth://totp/Acme:ada?secret=MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR&digits=10&period=\(1 << 30)&checkem-note=recovery-4711-0815-4242"

    @Test(
        "On, closed, open, a new password and off, in each keyring",
        arguments: ["keyring", "keepassxc", "kwallet"])
    func lifeOfALock(provider: String) throws {
        let desktop = try TestDesktop()
        if provider != "keyring" {
            try desktop.shell("desktopctl stop keyring; desktopctl start \(provider)")
        }
        try desktop.must("checkem", "import", "-", input: "otpauth://totp/Acme:ada?secret=\(rfcKey)")
        try desktop.givePassword(to: "lock --on")
        #expect(
            try desktop.shell("secret-tool search --all application checkem 2>&1").contains(rfcKey) == false)
        #expect(
            try desktop.must(Checkout.root + "/Tests/Peers/read_lock.py", input: TestDesktop.lockPassword)
                .contains(rfcKey))
        try desktop.must("checkem", "remove", "acme", "--yes")
        try desktop.must("checkem", "restore", "acme")

        try desktop.must("checkem", "lock")
        #expect(try desktop.status["lock"] as? String == "closed")
        let refusal = try desktop.checkem("code", "acme")
        #expect(refusal.status == 1)
        #expect(refusal.err.contains("checkem unlock"))

        try desktop.must(
            "checkem", "lock", "--change-password", "--password-stdin",
            input: TestDesktop.lockPassword + "\nnew one\n")
        #expect(
            try desktop.checkem("unlock", "--password-stdin", input: TestDesktop.lockPassword).status == 1)
        #expect(try desktop.must("checkem", "code", "acme", "--at", "@59") == "287082")
        try desktop.must("checkem", "lock", "--off", "--password-stdin", input: "new one")
        #expect(try desktop.shell("secret-tool lookup application checkem type account").contains(rfcKey))
    }

    @Test("watch drops its codes when the lock's time is up")
    func watchAtExpiry() throws {
        let desktop = try TestDesktop()
        let account = try Account.lasting()
        try desktop.store(account)
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "lock")
        try desktop.writeConfig("lock.after = '15s'")
        try desktop.givePassword(to: "unlock")
        let watch = try TestTerminal(desktop, "checkem watch")
        #expect(try !watch.wait(for: "Waiting").contains(account.lastingCode))
    }

    @Test("A terminal is asked for the password, and the command carries on")
    func askingOnATerminal() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "lock")
        let terminal = try TestTerminal(desktop, "checkem code acme --at @59")
        try terminal.wait(for: "Password of the lock:")
        try terminal.press(TestDesktop.lockPassword, "Enter")
        try terminal.wait(for: "287082")
    }

    @Test("After a minute, whatever gives out a key or a future code needs the password anew")
    func passwordAnew() throws {
        let desktop = try TestDesktop()
        try desktop.store(Self.uri, id: "a")
        try desktop.store("otpauth://totp/Brief:ada?secret=\(rfcKey)", id: "b")
        try desktop.store("otpauth://hotp/Door:ada?secret=\(rfcKey)&counter=1", id: "c")
        try desktop.givePassword(to: "lock --on")
        try desktop.agePassword()
        let gated = [
            "export --plain", "qr acme", "show acme", "code brief --offset 2", "list --at 2099-01-01",
            "next --reveal", "next --kind pi", "edit door --counter 9", "remove --purge acme --yes",
            "backup --to /nowhere --password-stdin",
        ]
        for words in gated {
            let output = try desktop.run(["sh", "-c", "checkem \(words)"])
            #expect(output.err.contains("needs the lock's password"), "\(words)")
            #expect(output.out == "", "\(words)")
        }
        // Each of the GETs that it lists could be any of over 100 codes.
        try desktop.shell("checkem next --json --count 1")
        try desktop.shell("checkem code brief --offset 1")
        try desktop.givePassword(to: "unlock")
        try desktop.must("checkem", "export", "--plain")
    }

    @Test(
        "It closes when the screen locks and before sleep, with or without the daemon",
        arguments: [true, false])
    func closing(hasDaemon: Bool) throws {
        let desktop = try TestDesktop()
        try desktop.control("start logind")
        if hasDaemon { try desktop.startDaemon() }
        try desktop.givePassword(to: "lock --on")
        let logind = "busctl --system call org.freedesktop.login1 /org/freedesktop/login1"
        let signals = [
            "\(logind) org.freedesktop.DBus.Mock EmitSignal sssav org.freedesktop.login1.Manager PrepareForSleep b 1 b true",
            "for on in false true; do busctl --user emit /org/gnome/ScreenSaver org.gnome.ScreenSaver ActiveChanged b $on; done",
        ]
        for signal in signals {
            try desktop.givePassword(to: "unlock")
            try waitUntil("it closes at \(signal)") {
                try desktop.shell(signal)
                return try desktop.status["lock"] as? String == "closed"
            }
        }
    }

    @Test("A bare locker closes it, also after it was upgraded or installed anew", arguments: [true, false])
    func bareLocker(hasDaemon: Bool) throws {
        let desktop = try TestDesktop()
        // The desktop's own folder comes first on the PATH.
        let install = "cp /usr/bin/i3lock ~/new && mv ~/new $DESKTOP_DIR/bin/i3lock"
        try desktop.shell(install)
        if hasDaemon { try desktop.startDaemon() }
        try desktop.givePassword(to: "lock --on")
        func waitUntilWatched() throws {
            let program = try desktop.shell("stat --printf %i $DESKTOP_DIR/bin/i3lock | xargs printf %x")
            try waitUntil("the locker is watched") {
                try desktop.run(["sh", "-c", "grep -qs '^inotify.* ino:\(program) ' /proc/[0-9]*/fdinfo/*"])
                    .status == 0
            }
        }
        for change in [install, "rm $DESKTOP_DIR/bin/i3lock && " + install] {
            try waitUntilWatched()
            try desktop.shell(change)
        }
        #expect(try desktop.status["lock"] as? String == "open")
        try desktop.start(["i3lock", "--nofork"])
        try waitUntil("it closes") { try desktop.status["lock"] as? String == "closed" }
    }

    @Test(
        "So does a bare locker that is not on the PATH, or cannot be read",
        arguments: [("~/.local/bin", "755"), ("$DESKTOP_DIR/bin", "111")])
    func hiddenLocker(folder: String, mode: String) throws {
        let desktop = try TestDesktop()
        try desktop.shell("install -D -m \(mode) /usr/bin/i3lock \(folder)/i3lock")
        try desktop.startDaemon(heedingPermissions + ["checkemd"])
        try desktop.givePassword(to: "lock --on")
        try desktop.waitForStatus("lock", "open")
        try desktop.start(["sh", "-c", "exec \(folder)/i3lock --nofork"])
        try desktop.waitForStatus("lock", "closed")
    }

    @Test("A GET pops up while it is closed, and a click asks for the password and collects it")
    func lockedGet() throws {
        let desktop = try TestDesktop()
        try desktop.givePassword(to: "lock --on")
        let monitor = try PopupMonitor(desktop)
        try desktop.startDaemon()
        let (account, instant) = try desktop.scheduleGet(
            period: 20, settings: "notify = { heads-up = 'off' }")
        try desktop.must("checkem", "lock")
        let lockedGet = try monitor.wait(for: "Click to unlock, and")
        #expect(lockedGet.summary == "GET!")
        #expect(Int(lockedGet.time) >= instant)
        #expect(monitor.popups(with: "Acme").isEmpty)

        try desktop.must("dunstctl", "action", "0")
        try desktop.must(
            "timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "Unlock Check",
            "windowfocus", "--sync")
        try desktop.must("xdotool", "type", TestDesktop.lockPassword + "\r")
        try monitor.wait(for: "Acme (ada): caught!")
        #expect(try desktop.caughtCodes == [account.code(at: instant)])
    }

    @Test("Once it is closed, no program has a key, a note or a code in its memory")
    func forgetting() throws {
        let desktop = try TestDesktop()
        let account = try Account(uri: Self.uri)
        try desktop.store(Self.uri, id: "a")
        try desktop.startDaemon()
        try desktop.givePassword(to: "lock --on")
        let watch = try TestTerminal(desktop, "checkem watch")
        try watch.wait(for: account.code(at: unixNow))
        try watch.press("Enter")
        try watch.wait(for: "Copied")
        try desktop.start(["checkem", "bar"])
        #expect(try !desktop.traces(of: account).isEmpty)

        try desktop.must("checkem", "lock")
        var traces: [String] = []
        try waitUntil("all is forgotten: \(traces)", seconds: 10) {
            traces = try desktop.traces(of: account)
            return traces.isEmpty
        }
        #expect(try desktop.clipboard == "")
    }

    @Test("A GNOME keyring without a password gets no key in clear")
    func keyringWithoutPassword() throws {
        let desktop = try TestDesktop()
        let file = desktop.home + "/.local/share/keyrings/login.keyring"
        try desktop.control("stop keyring")
        try writeFile(
            file, "[keyring]\ndisplay-name=Login\nctime=0\nmtime=0\nlock-on-idle=false\nlock-after=false\n")
        try desktop.start(["gnome-keyring-daemon", "--foreground", "--components=secrets"])
        try waitUntil("the keyring is up") { try desktop.checkem("list").status == 0 }
        let uri = "otpauth://totp/Acme:ada?secret=\(rfcKey)"
        #expect(try desktop.checkem("add", input: uri).err.contains("checkem lock --on"))
        #expect(try desktop.checkem("doctor").out.contains("✗  lock"))
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "add", input: uri)
        #expect(try readFile(file).contains("checkem-sealed-2:"))
        #expect(try !readFile(file).contains(rfcKey))
    }
}
