import Foundation
import TestSupport
import Testing

/// An ordinary user's session with a real `systemd --user`.
private final class ManagedSession {
    private static let option = "--systemd=nobody"

    /// It takes root, a cgroup of our own, and a checkout and a Swift runtime that other users may read.
    static let isPossible: Bool = {
        let probe = [DesktopSession.script, option, Checkout.programs + "/checkemd", "--version"]
        return (try? Child(probe, environment: ProcessInfo.processInfo.environment).wait().status) == 0
    }()

    private let session: DesktopSession
    private let entrance: [String]
    var environment: [String: String] = [:]

    init() throws {
        // dunst offers a popup's actions through a menu program; this one always chooses Copy.
        let script = """
            mkdir ~/.config/dunst
            printf '[global]\\ndmenu = grep Copy\\n' >~/.config/dunst/dunstrc
            desktopctl restart dunst
            """
        session = try DesktopSession(options: [Self.option], setUp: script)
        environment = session.environment
        entrance = [
            "nsenter", "--mount", "--root", "--wd", "--target=\(environment["SESSION", default: ""])",
            "setpriv", "--reuid=nobody", "--regid=\(getpwnam("nobody").pointee.pw_gid)",
            "--groups=systemd-journal",
        ]
        try Checkout.compileCatalogues()
        environment["PROGRAMS"] = Checkout.programs
        environment["CHECKOUT"] = Checkout.root
        for inherited in ["PREFIX", "DESTDIR", "SUDO_USER"] { environment[inherited] = nil }
    }

    func attempt(_ script: String) throws -> Child.Output {
        try Child(entrance + ["bash", "-euo", "pipefail", "-c", script], environment: environment).wait()
    }

    @discardableResult
    func run(_ script: String) throws -> String {
        let output = try attempt(script)
        try #require(output.status == 0, "\(script): \(output.out)\(output.err)")
        return output.out.trimmingCharacters(in: .newlines)
    }

    func property(_ name: String) throws -> String {
        try run("systemctl --user show --value -p \(name) checkemd")
    }

    func wait(for name: String, toMatch pattern: String) throws {
        try waitUntil("\(name) matches \(pattern); it is \((try? property(name)) ?? "")") {
            try property(name).wholeMatch(of: Regex(pattern)) != nil
        }
    }
}

@Suite(
    .serialized,
    .enabled(if: ManagedSession.isPossible, "needs root, cgroup2, and a checkout that others can read"))
struct InstalledUnitTests {
    private static let key = "MNUGKY3LMVWS25DFON2C223FPEWTAMBR"
    /// Long enough for a code to outlast the test, and chosen so that the current one has only just begun.
    private let period = (3000...4000).min { unixNow % $0 < unixNow % $1 } ?? 3600
    private let session: ManagedSession
    private var codes: (current: String, coming: String) = ("", "")

    /// One account, whose current and next codes are the only GETs, each of a kind of its own.
    init() throws {
        session = try ManagedSession()
        let both = try session.run("oathtool --totp -d 8 -s \(period)s -w 1 --base32 \(Self.key)")
        codes = (String(both.prefix(8)), String(both.suffix(8)))
        try session.run(
            """
            mkdir ~/.config/checkem
            cat >~/.config/checkem/gets.toml <<END
            custom = [
                { name = "aardvark", codes = ["\(codes.current.suffix(6))"] },
                { name = "zebra", codes = ["\(codes.coming.suffix(6))"] },
            ]
            gets = { ultra-rare = false, rare = false }
            END
            printf %s 'otpauth://totp/Acme:ada?secret=\(Self.key)&digits=8&period=\(period)' |
                secret-tool store --label=test application checkem type account id acme
            """)
    }

    /// Installs, and enables the service as the first run would, or as the installer says. Returns that command.
    @discardableResult
    private func installAndEnable(accounts: Int = 1, statusEnd: String = "") throws -> String {
        let advice = try session.run(#""$CHECKOUT/scripts/install" add core"#).split(separator: "\n")
        let command =
            advice.first { $0.contains("systemctl") }?.trimmingCharacters(in: .whitespaces)
            ?? "systemctl --user enable --now checkemd"
        try session.run(command)
        try session.wait(
            for: "StatusText", toMatch: #"\#(accounts) accounts?, \d+ GETs? scheduled\#(statusEnd)"#)
        return command
    }

    @Test("It speaks the language that the session names after it has started, from the installed catalogues")
    func lateLanguage() throws {
        try session.run(
            "localedef -i de_DE -f UTF-8 ~/de_DE.UTF-8; systemctl --user set-environment LOCPATH=$HOME")
        try session.run("desktopctl stop dunst")
        // The fault is that its popup has found no server.
        try installAndEnable(statusEnd: "; 1 fault")
        try session.run("systemctl --user set-environment LC_ALL=de_DE.UTF-8; desktopctl start dunst")
        try waitUntil("the GET has popped up in German") {
            try session.run("dunstctl close-all; dunstctl history").contains("1.000.000")
        }
    }

    @Test("What the phone delivers is applied and then backed up, with no name in the journal")
    func followAndBackUp() throws {
        let deliver = #"| "$CHECKOUT/Tests/Peers/write_aegis.py" phone-password >"#
        try session.run(
            """
            mkdir ~/Sync
            echo 'u1 Acme JBSWY3DPEHPK3PXP' \(deliver) ~/Sync/1.json
            printf phone-password | "$PROGRAMS/checkem" follow ~/Sync --password-stdin
            printf backup-password | "$PROGRAMS/checkem" backup --to ~/Backups --password-stdin
            """)
        try installAndEnable(accounts: 2)
        try session.run("echo 'u1 Quagga JBSWY3DPEHPK3PXP' \(deliver) ~/Sync/2.json")
        try waitUntil("the newest backup has the new name") {
            try session.run(
                #"printf backup-password | "$CHECKOUT/Tests/Peers/read_aegis.py" "$(ls ~/Backups/* | tail -1)""#
            ).contains("Quagga")
        }
        #expect(try !journal().contains("Quagga"))
    }

    @Test(
        "It runs from any prefix, and uninstalling leaves only the config",
        arguments: [
            nil, "~/my 100% apps", #"~/o'brien's "$HOME" \n %h"#,
        ])
    func popupCopyAndUninstall(prefix: String?) throws {
        let listing = "find ~ -path ~/.cache -prune -o ! -type d -print | grep -v /keyrings/ | sort"
        let before = try session.run(listing)
        session.environment["PREFIX"] = prefix
        let command = try installAndEnable()
        #expect(command.hasSuffix("--now checkemd") == (prefix == nil))
        #expect(try session.run("systemctl --user is-enabled checkemd") == "enabled")
        let process = try session.run("cat /proc/\(session.property("MainPID"))/status")
        #expect(process.contains("NoNewPrivs:\t1"))
        #expect(process.contains("Seccomp:\t2"))

        try waitUntil("a popup is on the screen") { try session.run("dunstctl count displayed") == "1" }
        try session.run("dunstctl context")
        try waitUntil("the code is on the clipboard") {
            try session.attempt("xclip -selection clipboard -out").out == codes.current
        }
        let holder = try session.run("systemctl --user show --value -p ExecStart 'app-org.checkem.*'")
        #expect(holder.contains("hold-clipboard"))
        #expect(!holder.contains(codes.current))
        try session.run("dunstctl close-all")

        try waitUntil("the catch is in the keyring") {
            try journal("CHECKEM_EVENT=collect").contains("collected")
        }
        let everything = try journal()
        for secret in [Self.key, "zebra"] { #expect(!everything.localizedCaseInsensitiveContains(secret)) }
        #expect(Set(everything.numbers).isDisjoint(with: [codes.current, codes.coming]))

        try session.run(#""$CHECKOUT/scripts/install" remove"#)
        #expect(try session.property("LoadState") == "not-found")
        #expect(try session.property("MainPID") == "0")
        // The installation's id names its item in the keyring, and stays for as long as that does.
        #expect(try session.run(listing + " | grep -v /.local/state/checkem/") == before)
    }

    @Test func reloadRestartAndStop() throws {
        try installAndEnable()
        try session.run("systemctl --user reload checkemd")
        try session.run("cd ~/.config/checkem; cp gets.toml good; echo 'notify.sund = true' >>gets.toml")
        #expect(try session.attempt("systemctl --user reload checkemd").status != 0)
        try session.wait(for: "StatusText", toMatch: "1 account, .* scheduled; gets.toml has a mistake")
        let fields =
            "CHECKEM_EVENT=config PRIORITY=3 SYSLOG_IDENTIFIER=checkemd _SYSTEMD_USER_UNIT=checkemd.service"
        try waitUntil("the mistake is in the journal") { try journal(fields).contains("gets.toml:6") }
        try session.run("cd ~/.config/checkem; mv good gets.toml; systemctl --user reload checkemd")

        let killed = try session.property("MainPID")
        try session.run("kill -9 \(killed)")
        try session.wait(for: "NRestarts", toMatch: "1")
        try session.wait(for: "ActiveState", toMatch: "active")
        try session.wait(for: "StatusText", toMatch: "1 account, .* scheduled")
        #expect(try session.property("MainPID") != killed)

        try session.run("systemctl --user stop checkemd")
        #expect(try session.property("ActiveState") == "inactive")
        #expect(try session.property("Result") == "success")
        #expect(try session.property("ExecMainStatus") == "0")
    }

    /// Every field of every entry in the session's journal that has these fields.
    private func journal(_ fields: String = "") throws -> String {
        try session.run("journalctl --all --output=export \(fields)")
    }
}
