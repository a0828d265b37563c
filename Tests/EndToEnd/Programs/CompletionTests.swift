import Foundation
import TestSupport
import Testing

/// The completion scripts in the real shells, in a real terminal, against the real keyring.
struct CompletionTests {
    enum Shell: String, CaseIterable { case bash, zsh, fish }

    /// An interactive shell in tmux, whose `checkem` completes for real but otherwise only writes down its words.
    private final class Terminal {
        let desktop: TestDesktop
        private var lines = 0

        init(_ shell: Shell) throws {
            desktop = try TestDesktop()
            let home = desktop.home
            let scripts = Checkout.root + "/packaging/completions/checkem"
            try writeFile(
                home + "/bin/checkem",
                """
                #!/bin/sh
                [ "$1" != complete ] || exec '\(Checkout.programs)/checkem' "$@"
                (IFS='\t'; printf '%s\\n' "$*") >>~/ran
                """)
            try writeFile(home + "/.bashrc", "PS1='> '; source '\(scripts).bash'")
            try writeFile(home + "/zsh/_checkem", readFile(scripts + ".zsh"))
            try writeFile(home + "/.zshrc", "PS1='> '; fpath=(~/zsh $fpath); autoload compinit; compinit -u")
            try writeFile(home + "/.config/fish/completions/checkem.fish", readFile(scripts + ".fish"))
            try writeFile(home + "/.config/fish/config.fish", "function fish_prompt; echo '> '; end")
            // Without this folder fish starts reading every man page.
            try writeFile(home + "/.local/share/fish/generated_completions/none", "")
            try desktop.shell("chmod +x ~/bin/checkem")
            desktop.environment["ZDOTDIR"] = nil
            desktop.environment["TMUX_TMPDIR"] = home
            try desktop.start(["tmux", "-f", "/dev/null", "-D"])
            try waitUntil("tmux is up") { try desktop.run(["tmux", "-N", "show", "-s"]).status == 0 }
            try desktop.shell(#"cd; tmux new -d -x 200 env PATH="$HOME/bin:$PATH" \#(shell)"#)
        }

        var screen: String {
            get throws { try desktop.must("tmux", "capture-pane", "-p").trimmingCharacters(in: .newlines) }
        }

        /// Types `keys`, tabs and all, and returns the words that the command got.
        func enter(_ keys: String) throws -> [String] {
            try waitUntil("the shell prompts:\n\((try? screen) ?? "")") { try screen.hasSuffix(">") }
            try desktop.must("tmux", "send-keys", "-l", "checkem \(keys)\r")
            lines += 1
            let line = try waitFor("the command runs:\n\((try? screen) ?? "")") {
                (try? readFile(desktop.home + "/ran"))?.split(separator: "\n").dropFirst(lines - 1).first
            }
            return line.split(separator: "\t").map(String.init)
        }
    }

    private static func uri(issuer: String, name: String = "ada") -> String {
        let parts = [name, issuer].compactMap {
            $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics)
        }
        return "otpauth://totp/\(parts[0])?secret=JBSWY3DPEHPK3PXP&issuer=\(parts[1])"
    }

    @Test(arguments: Shell.allCases)
    func commandsOptionsKindsAndFiles(shell: Shell) throws {
        let terminal = try Terminal(shell)
        try terminal.desktop.writeConfig("[[custom]]\nname = 'birthday'\ncodes = ['140389']")
        try writeFile(terminal.desktop.home + "/my gets.toml", "")
        #expect(try terminal.enter("doc\t") == ["doctor"])
        #expect(
            try terminal.enter("next --rev\t--kind palin\t") == ["next", "--reveal", "--kind", "palindrome"])
        #expect(try terminal.enter("next --kind=palin\t") == ["next", "--kind=palindrome"])
        #expect(try terminal.enter("gets --by ra\t") == ["gets", "--by", "rarity"])
        #expect(try terminal.enter("gets dis\tphys\tbirt\t") == ["gets", "disable", "physics", "birthday"])
        #expect(try terminal.enter("check my\t") == ["check", "my gets.toml"])
    }

    @Test(arguments: Shell.allCases)
    func accountNamesStayText(shell: Shell) throws {
        let terminal = try Terminal(shell)
        let issuers = [
            "Big Bank", "O'Brien & \"Sons\"", "x1 $(touch oops) `touch oops` $HOME; !! #",
            #"x2 \n\ * [a] {b,c} <d> | 100%"#, "Zürich 銀行", "x3 'quoted'",
        ]
        for (index, issuer) in issuers.enumerated() {
            try terminal.desktop.store(Self.uri(issuer: issuer), id: "id\(index)")
        }
        for issuer in issuers {
            let start = issuer.prefix(2).filter { $0 != "'" }
            for quote in ["", "'", "\""] {
                #expect(try terminal.enter("code \(quote)\(start)\t") == ["code", issuer], "after \(quote)")
            }
        }
        #expect(try terminal.enter(#"code big\ b\#t"#) == ["code", "Big Bank"])
        #expect(try terminal.enter("rename 'Big Bank' --iss\tx") == ["rename", "Big Bank", "--issuer", "x"])
        #expect(!FileManager.default.fileExists(atPath: terminal.desktop.home + "/oops"))
    }

    @Test(arguments: Shell.allCases)
    func aLockedKeyringOffersNothingAndAsksNothing(shell: Shell) throws {
        let terminal = try Terminal(shell)
        let desktop = terminal.desktop
        try desktop.store(Self.uri(issuer: "Acme"), id: "acme")
        let monitor = try desktop.start(["busctl", "--user", "monitor", "--json=short"])
        try desktop.control("lock")
        try waitUntil("the monitor hears a completion") {
            let words = try terminal.enter("code Ac\t")
            #expect(words == ["code", "Ac"])
            return monitor.out.contains("\"Locked\"")
        }
        #expect(!monitor.out.contains("\"Prompt\""))
        #expect(try !terminal.screen.contains("checkem:"))
        try desktop.control("unlock")
        #expect(try terminal.enter("code Ac\t") == ["code", "Acme"])
    }

    @Test func aFrozenKeyringDoesNotFreezeTheShell() throws {
        let desktop = try TestDesktop()
        try desktop.control("freeze keyring")
        // The bus itself would give up only after 25 seconds.
        let output = try desktop.run(["timeout", "24", "checkem", "complete", "--", "code", ""])
        #expect(output.status == 0)
        #expect(output.out.isEmpty)
        #expect(output.err.isEmpty)
    }

    @Test func eachOfferPicksItsOwnAccount() throws {
        let desktop = try TestDesktop()
        let accounts = [
            "a": ("Acme", "ada"), "b": ("Acme", "bob"), "c": ("Twin", "ada"), "d": ("Twin", "ada"),
            "e": ("Bob", "eve"), "f": ("-v", "eve"), "g": ("Solo", "eve"),
        ]
        for (id, account) in accounts {
            try desktop.store(Self.uri(issuer: account.0, name: account.1), id: id)
        }
        let offers = try desktop.checkem("complete", "--", "code", "").lines.map { $0.prefix { $0 != "\t" } }
        #expect(offers.sorted() == ["Acme (ada)", "Acme (bob)", "Bob (eve)", "Solo", "c", "d", "f"])
    }
}
