import Accounts
import Crypto
import Foundation
import TestSupport
import Testing

@Suite("The everyday commands")
struct AccountTests {
    @Test("Codes equal oathtool's")
    func codes() throws {
        let desktop = try TestDesktop()
        var random = SeededRandom(seed: 2)
        for (index, algorithm) in [Algorithm.sha1, .sha256, .sha512].enumerated() {
            let account = try random.account(
                algorithm.rawValue, algorithm: algorithm, digits: 6 + index, period: 15 + 20 * index)
            try desktop.must("checkem", "add", input: "\u{FEFF} \"\(account.uri)\"\r\n")
            for offset in -1...1 {
                let code = try desktop.must(
                    "checkem", "code", account.issuer.lowercased(), "--at", "2033-05-18T03:33:20Z",
                    "--offset", "\(offset)")
                #expect(
                    try code
                        == desktop.oathtool(account, at: 2_000_000_000 + offset * account.credential.period))
            }
        }
        try desktop.must("checkem", "add", "--issuer", "Steam", input: "MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR")
        #expect(try desktop.must("checkem", "code", "steam", "--at", "@1700000000") == "66V2H")
        #expect(try desktop.listed("type") == ["totp", "totp", "totp", "steam"])
    }

    @Test("add keeps namesakes, ignores duplicates, and explains a bad key without repeating it")
    func adding() throws {
        let desktop = try TestDesktop()
        #expect(try desktop.checkem().out.contains("checkem demo"))
        let first = try desktop.checkem("add", "--issuer", "Acme", input: rfcKey.lowercased())
        #expect(first.out.contains("Code to confirm"))
        #expect(first.out.contains("first GET is due"))
        #expect(first.out.contains("0.9 popups in a day at the desk"))
        #expect(
            try desktop.must("checkem", "add", "--issuer", "Other", input: rfcKey).hasPrefix(
                "Already there, as Acme"))
        let busy = try desktop.checkem(
            "add", "--issuer", "Acme", "--period", "2", input: "JBSW Y3DP EHPK 3PXP")
        #expect(busy.status == 0)
        #expect(busy.err.contains("hint: that is about 15 popups in a day"))

        let ambiguous = try desktop.checkem("code", "acme")
        #expect(ambiguous.status == 1)
        #expect(ambiguous.out == "")
        #expect(try desktop.listed("id").allSatisfy(ambiguous.err.contains))
        let bad = try desktop.checkem("add", "--name", "x", input: "JBSW Y3D0 EHPK")
        #expect(bad.status == 1)
        #expect(bad.err.hasPrefix("checkem: error: character 9 of the key"))
        #expect(!bad.err.contains("JBSW"))
        let misuse = try desktop.checkem("add", rfcKey)
        #expect(misuse.status == 2)
        #expect(!misuse.err.contains(rfcKey))
        #expect(
            try !desktop.shell("secret-tool search --all application checkem 2>&1 | grep -v ^secret")
                .contains("Acme"))
    }

    @Test("On a terminal, add hides the key, asks for names and hints at the daily best")
    func interactiveAdd() throws {
        let desktop = try TestDesktop()
        let terminal = try TestTerminal(desktop, "checkem add --period 1")
        for (question, answer) in [
            ("(hidden):", rfcKey), ("service:", "Acme"), ("name there:", "ada"),
        ] {
            try terminal.wait(for: question)
            try terminal.press(answer, "Enter")
        }
        #expect(try !terminal.wait(for: "checkem setup popups").contains(rfcKey))
        #expect(try desktop.listed("name") == ["ada"])
    }

    @Test("Without accounts, a terminal's user is led from a file to a catch")
    func firstRun() throws {
        let desktop = try TestDesktop()
        let terminal = try TestTerminal(desktop, "checkem")
        let password = TestDesktop.lockPassword
        for (question, answer) in [
            ("[1-5, or", "1"), ("The file:", InventedExport("aegis.json").path), ("every change? [Y/n]", ""),
            ("synced one", ""),
            ("their password? [y/N]", "y"), ("Password for the backups:", password), ("again:", password),
            ("forget a password? [Y/n]", ""), ("[1-4, or", "1"),
            // There is no systemd here to turn the service on.
            ("Try again?", "n"), ("own site? [Y/n]", "n"), ("right now? [Y/n]", ""), ("press Enter", ""),
        ] {
            try terminal.wait(for: question)
            try terminal.press(answer, "Enter")
        }
        try terminal.wait(for: "All set")
        #expect(try desktop.status["lock"] as? String == "open")
        #expect(try desktop.status["last_backup"] is Int)
        #expect(try readFile(desktop.configPath).contains("\ndaily-best = 5\n"))
        #expect(try desktop.caughtCodes.count == 1)
    }

    @Test("An import takes one group, and then does not advise deleting its file")
    func importingAGroup() throws {
        let desktop = try TestDesktop()
        let file = desktop.home + "/list.txt"
        try writeFile(
            file,
            "otpauth://totp/Acme:ada?secret=\(rfcKey)&checkem-group=Work\notpauth://totp/Bank?secret=JBSWY3DPEHPK3PXP\n"
        )
        #expect(
            try desktop.checkem("import", file, "--group", "home").err.contains("the groups are \"Work\""))
        #expect(try desktop.checkem("import", file, "--group", "work").err.contains("keep it safe"))
        #expect(try desktop.listed("issuer") == ["Acme"])
    }

    @Test(
        "HOTP calls at once get different codes, and the counter never goes back",
        arguments: ["gnome-keyring", "KeePassXC"])
    func hotp(provider: String) throws {
        let desktop = try TestDesktop()
        if provider == "KeePassXC" { try desktop.useKeePassXC() }
        let uri = "otpauth://hotp/Bank?secret=\(rfcKey)&counter=0"
        try desktop.must("checkem", "add", input: uri)
        for timed in [["--offset", "1"], ["--at", "@59"]] {
            let refusal = try desktop.run(["checkem", "code", "bank"] + timed)
            #expect(refusal.status == 2)
            #expect(refusal.err.contains("\(timed[0]) does not apply"))
        }
        let calls = try (0..<5).map { _ in try desktop.start(["checkem", "code", "bank"]) }
        #expect(
            try Set(calls.flatMap { try $0.wait().lines }) == [
                "755224", "287082", "359152", "969429", "338314",
            ])
        try desktop.must("checkem", "add", input: uri)
        let firstID = try #require(desktop.listed("id").first)
        try desktop.must("checkem", "remove", "bank", "--yes")
        try desktop.must("checkem", "add", input: uri)
        #expect(try desktop.listed("counter") == ["5"])
        #expect(try desktop.listed("code") == ["254676"])
        try desktop.shell("checkem code bank; checkem remove bank --yes; checkem restore \(firstID)")
        #expect(try desktop.listed("counter") == ["6"])
    }

    @Test(
        "Accounts are renamed, moved, removed, restored and purged",
        arguments: ["gnome-keyring", "KeePassXC"])
    func editing(provider: String) throws {
        let desktop = try TestDesktop()
        if provider == "KeePassXC" { try desktop.useKeePassXC() }
        try desktop.store("otpauth://totp/C:c?secret=\(rfcKey)&digits=5&image=x", id: "work")
        try desktop.must(
            "checkem", "add", input: "otpauth://totp/A:a?secret=MZXW6\notpauth://totp/B:b?secret=MZXW6YQ")
        try desktop.must("checkem", "rename", "work", "--issuer", "Steam")
        #expect(try desktop.must("checkem", "code", "work", "--at", "@59") == "87082")
        #expect(try desktop.lookUp(id: "work").contains("image=x"))
        try desktop.must("checkem", "move", "steam", "2")
        #expect(try desktop.listed("issuer") == ["A", "Steam", "B"])

        #expect(try desktop.checkem("remove", "work", input: "n\n").status == 1)
        try desktop.must("checkem", "remove", "work", input: "y\n")
        #expect(try desktop.listed("issuer") == ["A", "B"])
        try desktop.must("checkem", "restore", "work")
        #expect(try desktop.listed("issuer") == ["A", "Steam", "B"])
        try desktop.shell("checkem remove work --yes; checkem remove --purge --yes")
        #expect(try desktop.checkem("restore", "work").status == 1)
        #expect(try desktop.run(["secret-tool", "lookup", "id", "work"]).out == "")
    }

    @Test("A copied code is cleared when it expires, unless something else was copied since")
    func clipboard() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)&period=5", id: "x")
        var asked = 0
        try waitUntil("the code is no longer brand new") {
            asked = unixNow
            return !asked.isMultiple(of: 5)
        }
        let output = try desktop.shell(
            "checkem code x --copy --wait; until xclip -selection clipboard -out; do :; done")
        let code = String(output.prefix(6))
        #expect(output == "\(code)\n\(code)")
        #expect(unixNow >= asked / 5 * 5 + 5)
        try waitUntil("it is cleared") { try desktop.clipboard == "" }

    }

    @Test("watch filters, copies, survives a resize, lines up wide characters and restores the terminal")
    func watch() throws {
        let desktop = try TestDesktop()
        let accounts = [try Account.lasting("日本語"), try Account.lasting("Acme\u{1B}[2J", kind: "palindrome")]
        for account in accounts { try desktop.store(account) }
        let terminal = try TestTerminal(
            desktop,
            "stty -g >~/before; echo earlier; checkem watch; stty -g | cmp - ~/before && echo restored")
        let wide = try accounts[0].lastingCode
        let plain = try accounts[1].lastingCode
        for text in ["next ", "日本語 (ada)    \(wide)", "Acme\u{FFFD}[2J (ada)  \(plain)"] {
            try terminal.wait(for: text)
        }
        try terminal.resize(columns: 34, rows: 8)
        try waitUntil("it fits") { try terminal.screen.contains(wide) && !terminal.screen.contains("next ") }
        try terminal.press("acm", "Enter")
        #expect(try !terminal.wait(for: "Copied").contains(wide))
        try waitUntil("it is copied") { try desktop.clipboard == plain }
        try desktop.control("lock")
        try terminal.wait(for: "keyring is locked")
        try terminal.press("C-c")
        #expect(try terminal.wait(for: "restored").hasPrefix("earlier"))
    }

    @Test("A closed keyring is an error and never an empty list, and doctor names each fault with its fix")
    func doctor() throws {
        let desktop = try TestDesktop()
        try desktop.startDaemon()
        try desktop.waitForStatus("keyring", "open")
        let healthy = try desktop.checkem("doctor").out
        #expect(healthy.contains(/✓ +service/))
        #expect(healthy.contains(/✓ +keyring +gnome-keyring/))
        #expect(healthy.contains(/✓ +notifications +dunst/))
        try desktop.control("lock")
        let locked = try desktop.checkem("list", "--json")
        #expect(locked.status == 1)
        #expect(locked.out == "")
        #expect(locked.err.contains("locked"))
        try desktop.control("freeze keyring")
        #expect(try desktop.checkem("doctor").out.contains(/the keyring does not answer\s+→ restart it/))
        try desktop.shell("desktopctl thaw keyring; desktopctl stop keyring; desktopctl stop dunst")
        try desktop.writeConfig("nonsense")
        let sick = try desktop.checkem("doctor")
        #expect(sick.status == 1)
        #expect(["no keyring", "no notification server", "gets.toml:1"].allSatisfy(sick.out.contains))
        #expect(sick.out.matches(of: /(?m)^[✗!]/).count == sick.out.count { $0 == "→" })
    }

    @Test("GNOME Keyring's password dialog survives our programs that ask for nothing")
    func lookingDuringAPrompt() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
        try desktop.control("lock")
        try desktop.start(["env", "GCR_PERSIST=1", "NO_AT_BRIDGE=1", "/usr/libexec/gcr-prompter"])
        try desktop.must("gdbus", "wait", "--session", "org.gnome.keyring.SystemPrompter")
        let code = try desktop.start(["checkem", "code", "acme", "--at", "@59"])
        try desktop.must(
            "timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "Unlock",
            "windowfocus", "--sync")

        #expect(try desktop.status["keyring"] as? String == "locked")
        try desktop.startDaemon()
        try desktop.waitForStatus("keyring", "locked")
        try desktop.must("xdotool", "type", "desktop\r")
        #expect(try code.wait().lines == ["287082"])
        try desktop.waitForStatus("accounts", 1)
    }

    @Test("Every line of a paste at the hidden prompt is added, and none reaches the shell")
    func pastedLines() throws {
        let desktop = try TestDesktop()
        let terminal = try TestTerminal(desktop, "checkem add; echo over")
        try terminal.wait(for: "(hidden):")
        try terminal.press("otpauth://totp/A:a?secret=MZXW6\notpauth://totp/B:b?secret=\(rfcKey)")
        #expect(try !terminal.wait(for: "over").contains(rfcKey))
        #expect(try desktop.listed("issuer") == ["A", "B"])
    }

    @Test("An id wins over a name in any letter case, and copies of an item are told apart")
    func ids() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "Work")
        try desktop.store("otpauth://totp/Network:ada?secret=MZXW6", id: "net")
        for query in ["Work", "work"] {
            #expect(try desktop.must("checkem", "code", query, "--at", "@59") == "287082")
        }

        try desktop.must(
            "secret-tool", "store", "--label=Copy", "application", "checkem", "type", "account", "id", "net",
            "copy", "2",
            input: "otpauth://totp/Copy:ada?secret=MZXW6YQ")
        #expect(try desktop.must("checkem", "remove", "copy", "--yes").contains("checkem restore net~2"))
        #expect(try desktop.must("checkem", "restore", "net~2") == "Restored Copy (ada)")
        #expect(try desktop.must("checkem", "remove", "--purge", "--yes", "net") == "Deleted Network (ada)")
        #expect(try desktop.listed("id") == ["Work", "net~2"])
    }

    @Test("A config that is not Unicode is said to be so, and is never rewritten")
    func strayByte() throws {
        let desktop = try TestDesktop()
        try desktop.writeConfig("[notify]\nmute = ['Société']\n")
        try desktop.shell("printf '# caf\\351\\n' >>\(desktop.configPath); cp \(desktop.configPath) ~/before")
        for command in ["check", "gets", "status"] {
            let output = try desktop.checkem(command)
            #expect((output.out + output.err).contains("gets.toml: line 3 is not UTF-8"), "\(command)")
        }
        #expect(try desktop.checkem("gets", "enable", "pi").status == 1)
        try desktop.shell("cmp \(desktop.configPath) ~/before")
    }

    @Test("A purge prefers removed accounts, takes unreadable items, and no error repeats a pasted key")
    func purging() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Forge:a?secret=MZXW6", id: "live")
        try desktop.store("otpauth://totp/Forge old:a?secret=MZXW6YQ", id: "old", type: "removed")
        try desktop.store("nonsense", id: "bad")
        try desktop.shell("checkem remove --purge --yes forg; checkem remove --purge --yes bad")
        #expect(try desktop.listed("id") == ["live"])
        #expect(try desktop.checkem("list").err == "")
        #expect(try desktop.checkem("remove", "--purge", "forge").err.contains("still in use"))
        for command in ["code", "check", "restore", "import"] {
            for pasted in ["otpauth://totp/x?Secret=\(rfcKey)", rfcKey] {
                let output = try desktop.checkem(command, pasted)
                #expect(output.status == 1, "\(command)")
                #expect(!(output.out + output.err).contains("GEZD"), "\(command)")
            }
        }
        for words in [["--password-stdin", "hunter2"], ["-phunter2"], ["--password=hunter2"]] {
            let output = try desktop.run(["checkem", "import", "/dev/null"] + words)
            #expect(output.status == 2)
            #expect(!output.err.contains("hunter2"))
        }
    }
}
