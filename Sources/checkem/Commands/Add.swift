import Arguments
import Backups
import Basics
import Config
import Gets
import OTP
import Platform
import Search
import Terminal
import Vault

enum Add {
    private static let issuer = Option("issuer", value: "TEXT", "the site or service")
    private static let name = Option("name", value: "TEXT", "your user name there")
    private static let type = Option(
        "type", value: "TYPE", .oneOf(Credential.Scheme.allCases.map(\.rawValue)), "a bare key's type (totp)")
    private static let algorithm = Option(
        "algorithm", value: "NAME", .oneOf(Algorithm.allCases.map(\.rawValue)), "a bare key's hash (SHA1)")
    private static let digits = Option("digits", value: "N", "a bare key's code length (6)")
    private static let period = Option("period", value: "SECONDS", "a bare key's period (30)")
    private static let counter = Option("counter", value: "N", "a bare HOTP key's counter (0)")

    static let command = Command(
        "add", "add an account",
        details: """
            Reads an otpauth:// URI or a bare key from standard input, or asks for one without showing it.
            Keys are never taken as arguments, which other users can see and shells remember.
            """,
        options: [issuer, name, type, algorithm, digits, period, counter],
        examples: ["checkem add", "checkem add --issuer Acme --name ada < key.txt"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation) throws {
        let text =
            try Console.isInteractive ? Prompt.hidden("Key or otpauth:// URI (hidden):") ?? "" : pipedText()
        guard !text.trimmed.isEmpty else {
            throw Failure("there was no key or URI to add", hint: "paste one, or give it on standard input")
        }
        guard text.contains(":") else {
            return try store([try account(bareKey: text, invocation)], invocation)
        }
        guard ![type, algorithm, digits, period, counter].contains(where: invocation.has) else {
            throw Misuse(
                "a URI has its own type, algorithm, digits, period and counter; those options are for a bare key"
            )
        }
        let backup = try Backup(text: text)
        for skipped in backup.skipped { Console.warn("skipped \(skipped.place): \(skipped.reason)") }
        for gap in backup.missingParts { Console.warn(gap) }
        try store(backup.accounts, invocation)
        if !backup.isComplete { throw AlreadyReported() }
    }

    @MainActor
    private static func pipedText() throws(Failure) -> String {
        TextFile.decode(try Prompt.input(limit: Limits.importBytes))
    }

    @MainActor
    private static func account(bareKey text: String, _ invocation: Invocation) throws -> Account {
        guard
            !text.trimmed.contains("\n")
                || text.trimmed.split(separator: "\n").allSatisfy({ $0.trimmed.count < 16 })
        else {
            throw Failure("there are several lines, and a bare key is one", hint: "add keys one at a time")
        }
        var names = (issuer: invocation.value(issuer), name: invocation.value(name))
        let key = try Secret(base32: text.utf8)
        if names == (nil, nil) {
            guard Console.isInteractive else { throw Misuse("a bare key needs --issuer or --name") }
            names = (try Prompt.line("Site or service:"), try Prompt.line("Your user name there:"))
        }
        let length = try invocation.integer(digits, in: 5...10)
        let isSteam = names.issuer?.trimmed.lowercased() == "steam" && length == nil
        let credential = try Credential(
            key: key,
            scheme: invocation.value(type).flatMap(Credential.Scheme.init) ?? (isSteam ? .steam : .totp),
            algorithm: invocation.value(algorithm).flatMap(Algorithm.init(rawValue:)) ?? .sha1,
            digits: length ?? 6,
            period: invocation.integer(period, in: 1...Int(Int32.max)) ?? 30)
        return Account(
            credential: credential, issuer: names.issuer ?? "", name: names.name ?? "",
            counter: UInt64(try invocation.integer(counter, in: 0...Int.max) ?? 0))
    }

    @MainActor
    private static func store(_ accounts: [Account], _ invocation: Invocation) throws {
        var accounts = accounts
        if invocation.has(issuer) || invocation.has(name) {
            guard accounts.count == 1 else {
                throw Misuse("--issuer and --name are for one account, and there are \(accounts.count)")
            }
            accounts[0].rename(issuer: invocation.value(issuer), name: invocation.value(name))
        }
        let (vault, config) = (Vault(.interactive), ConfigFile().loadOrDefaults())
        let table = GetTable(config.enabledKinds)
        var (added, failed) = (false, false)
        for (account, result) in zip(accounts, try vault.add(accounts)) {
            switch result {
            case .added(let stored):
                added = true
                try welcome(stored, table: table)
            case .duplicate(let twin): try Console.print("Already there, as \(twin.title); nothing was added")
            case .failed(let failure):
                failed = true
                Console.report(failure.at("cannot add \(account.title)"))
            }
        }
        if added {
            let all = try vault.accounts().reported()
            let load = PopupLoad.phrase(perDay: config.popupsPerDay(for: all, table: table))
            try Console.print("With \(all.count.counted("account")), expect \(load)")
            try PopupLoad.offerLimit(for: all, config: config)
        }
        if failed { throw AlreadyReported() }
    }

    private static func welcome(_ account: Account, table: GetTable) throws {
        let now = WallClock.now
        try Console.print(styled: "Added " + Styled(account.title, .bold))
        let validity =
            account.credential.scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(account.credential.window(at: now).upperBound - now)))"
        try Console.print(
            styled: "  Code to confirm it with: " + Styled(try account.code(at: now), .bold)
                + " (\(validity))")
        let query = Query(accounts: [account], table: table, times: now..<now + Next.reach)
        guard let first = try WorkerPool.foreground(kernel: .chosen()).first(1, of: query).first else {
            return
        }
        let due =
            first.time <= now
            ? "right now!"
            : "in \(spoken(seconds: Double(first.time - now))), \(LocalCalendar.system().stamp(first.time))"
        try Console.print("  Its first GET is due \(due)")
    }
}
