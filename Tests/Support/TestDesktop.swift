import Accounts
import Foundation
import Platform
import Support

/// A throw-away real desktop (scripts/desktop) with the built programs on its PATH.
package final class TestDesktop {
    package var environment: [String: String] = [:]
    private let session: DesktopSession
    private var children: [Child] = []

    package init() throws {
        session = try DesktopSession()
        environment = session.environment
        environment["PATH"] = Checkout.programs + ":" + environment["PATH", default: ""]
        environment["TZ"] = "UTC"
        environment["G_DEBUG"] = "fatal-criticals"
        for inherited in ["CHECKEM_KERNEL", "NO_COLOR", "TMUX"] { environment[inherited] = nil }
    }

    deinit {
        // The kernel would keep the key of an open lock for hours.
        if FileManager.default.fileExists(
            atPath: environment["XDG_RUNTIME_DIR", default: ""] + "/checkem/opening.json")
        {
            _ = try? checkem("lock")
        }
        children = []
    }

    package var home: String { environment["HOME", default: ""] }
    package var configPath: String { home + "/.config/checkem/gets.toml" }

    /// Runs until the desktop ends, or it does.
    @discardableResult
    package func start(_ command: [String], input: String = "") throws -> Child {
        let child = try Child(command, environment: environment, input: input)
        children.append(child)
        return child
    }

    package func run(_ command: [String], input: String = "") throws -> Child.Output {
        try Child(command, environment: environment, input: input).wait()
    }

    package func checkem(_ arguments: String..., input: String = "") throws -> Child.Output {
        try run(["checkem"] + arguments, input: input)
    }

    /// A step that must succeed; returns what it printed, without the last line feed.
    @discardableResult
    package func must(_ command: String..., input: String = "") throws -> String {
        let output = try run(command, input: input)
        guard output.status == 0 else {
            throw TestFailure("\(command) exited with \(output.status): \(output.out)\(output.err)")
        }
        return output.out.hasSuffix("\n") ? String(output.out.dropLast()) : output.out
    }

    @discardableResult
    package func shell(_ script: String) throws -> String {
        try must("bash", "-euo", "pipefail", "-c", script)
    }

    /// `desktopctl`, as in "lock" or "restart dunst".
    package func control(_ words: String) throws { try shell("desktopctl \(words)") }

    package func useKeePassXC(confirmingAccess: Bool = false) throws {
        try shell("desktopctl stop keyring; CONFIRM_ACCESS=\(confirmingAccess) desktopctl start keepassxc")
    }

    package func writeConfig(_ text: String) throws { try writeFile(configPath, text) }

    /// Puts an item in the keyring without our own code.
    package func store(_ value: String, id: String, type: String = "account") throws {
        try must(
            "secret-tool", "store", "--label=Check 'em", "application", "checkem", "type", type, "id", id,
            input: value)
    }

    package func store(_ account: Account) throws { try store(account.storedURI, id: account.id) }

    package func lookUp(id: String) throws -> String {
        try must("secret-tool", "lookup", "application", "checkem", "id", id)
    }

    /// What `oathtool` says that a TOTP account's code is.
    package func oathtool(_ account: Account, at time: Int) throws -> String {
        let credential = account.credential
        return try must(
            "oathtool", "--totp=\(credential.algorithm.rawValue)", "--digits=\(credential.digits)",
            "--time-step-size=\(credential.period)s", "--now=@\(time)", "--base32", credential.key.base32)
    }
}

extension TestDesktop {
    package static let lockPassword: String = "correct horse battery"

    /// `words` are a command's, such as "lock --on".
    package func givePassword(to words: String) throws {
        try shell("echo '\(Self.lockPassword)' | checkem \(words) --password-stdin")
    }

    /// Opens the lock as if two minutes ago. faketime gives every clock the wall clock's value, so that is set back to
    /// what the time since boot was then.
    package func agePassword() throws {
        // A watcher that the faked command started would inherit its clock.
        if try checkem("status", "--json").out.contains("\"closed\"") { try givePassword(to: "unlock") }
        let offset = WallClock.now - WallClock.uptime + 120
        try must(
            "faketime", "-f", "-\(offset)s", "checkem", "unlock", "--password-stdin", input: Self.lockPassword
        )
    }

    /// Where our programs have the account's key, its note or its present code in memory.
    package func traces(of account: Account) throws -> [String] {
        let texts = [account.credential.key.base32, account.details.note, try account.code(at: unixNow)]
        let needles = [account.credential.key.withBytes { $0.hex }] + texts.map(\.utf8.hex)
        let output = try run(
            [Checkout.root + "/Tests/Peers/search_memory.py"], input: needles.joined(separator: "\n"))
        guard output.status == 0 else { throw TestFailure(output.err) }
        return output.lines
    }

    /// The variables that make a program speak a language, such as "de_DE". Its locale is compiled into this home.
    package func variables(speaking name: String) throws -> [String: String] {
        try Checkout.compileCatalogues()
        try must("localedef", "-i", name, "-f", "UTF-8", "\(home)/\(name).UTF-8")
        return ["LOCPATH": home, "LC_ALL": name + ".UTF-8"]
    }
}
