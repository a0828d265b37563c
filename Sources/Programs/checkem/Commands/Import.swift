import Arguments
import Backups
import Config
import ImportExport
import OTP
import Platform
import Support
import Terminal
import Vault
import Workflows

enum Import {
    private static let dryRun = Option("dry-run", letter: "n", "say what would be added, and change nothing")
    private static let passwordTries = 3

    static let command = Command(
        "import", "add the accounts from other apps' exports",
        details: """
            Reads lists of otpauth:// URIs, pictures of QR codes, Google Authenticator transfers, and the exports
            of Aegis, 2FAS, andOTP, GNOME Authenticator, Stratum, Ente, Bitwarden, Proton, FreeOTP+, LastPass,
            cotp, Steam and KeePassXC (CSV), encrypted or not. A FILE of - is standard input.

            Nothing is overwritten, so it is safe to run again. If an account is left behind, the status is 1.
            """,
        operands: [Operand("FILE", .many, .file)], options: [dryRun, .passwordStdin, .json],
        examples: ["checkem import aegis-export.json", "checkem import --dry-run part1.png part2.png"],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation) throws {
        let files = invocation.operands.map(InputFile.init)
        let mayAsk = !invocation.has(.passwordStdin)
        guard mayAsk || !files.contains(where: \.isStandardInput) else {
            throw Misuse("standard input cannot be both a file and its password")
        }
        // Somebody may have put the password itself after the option, so the name is not repeated.
        if !mayAsk, let lost = files.firstIndex(where: { !Files.exists($0.path) }) {
            throw Misuse(
                "file \(lost + 1) of \(files.count) is not there",
                hint: "--password-stdin takes no value; pipe the password in")
        }
        var password = mayAsk ? nil : try Prompt.pipedPassword()
        var found = Backup()
        var report = ImportReport()
        var exposed = [InputFile]()
        for file in files {
            do {
                let backup = try read(file, password: &password, mayAsk: mayAsk)
                if backup.accounts.isEmpty && backup.skipped.isEmpty {
                    Console.warn("\(file.name) holds no accounts")
                }
                if backup.isPlainText && !backup.accounts.isEmpty && !file.isStandardInput {
                    exposed.append(file)
                }
                found.append(backup, from: file.name)
            } catch {
                report.fail(at: file.name, error)
            }
        }
        report.account(forRestOf: found)

        let vault = invocation.has(dryRun) ? nil : Vault(.interactive)
        report.record(try store(found.accounts, in: vault), of: found.accounts)
        try invocation.has(.json) ? Console.print(json: report) : report.print(isDryRun: vault == nil)
        if let vault {
            for file in exposed {
                let when =
                    report.isComplete ? "have checked the codes" : "no longer need what was left behind"
                Console.hint("\(file.name) holds your keys unencrypted; delete it once you \(when)")
            }
            if report.hasAdded {
                try PopupLoad.offerLimit(
                    for: vault.accounts().reported(), config: ConfigFile().loadOrDefaults())
            }
        }
        if !report.isComplete { throw AlreadyReported() }
    }

    /// The last file's password is tried before another is asked for.
    @MainActor
    private static func read(_ file: InputFile, password: inout String?, mayAsk: Bool) throws(Failure)
        -> Backup
    {
        let bytes = try file.read()
        var tries = 0
        while true {
            do {
                return try Backup(fileOrPicture: bytes, password: password)
            } catch {
                let failure = error.failure.at(file.name)
                guard error.wantsPassword, mayAsk, tries < passwordTries else { throw failure }
                if tries > 0 { Console.warn(failure.message) }
                password = try Prompt.password("Password for \(file.name):", need: failure.message)
                tries += 1
            }
        }
    }

    /// Without a vault, previews what storing would do, as far as an open keyring shows.
    private static func store(_ accounts: [Account], in vault: Vault?) throws -> [Vault.Addition] {
        guard !accounts.isEmpty else { return [] }
        guard let vault else { return try Vault.preview(adding: accounts, to: Vault.accountsIfOpen() ?? []) }
        return try vault.addShowingProgress(accounts)
    }
}

extension Vault {
    func addShowingProgress(_ accounts: [Account]) throws -> [Addition] {
        let progress = ProgressBar("Storing \(accounts.count.counted("account"))")
        defer { progress.hide() }
        return try add(accounts) { progress.advance(to: Double($0) / Double(accounts.count)) }
    }
}
