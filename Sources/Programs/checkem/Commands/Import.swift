import Arguments
import Config
import ImportExport
import OTP
import Platform
import Terminal
import Vault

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
        let findings = try read(files, password: mayAsk ? nil : Prompt.pipedPassword())
        findings.warnOfRest()

        let vault = invocation.has(dryRun) ? nil : Vault(.interactive)
        if vault != nil { try PictureFolder().store(findings.backup.pictures.values) }
        let report = ImportReport(findings: findings, additions: try store(findings.accounts, in: vault))
        report.reportFailures()
        try invocation.has(.json) ? Console.print(json: report) : report.print(isDryRun: vault == nil)
        if let vault {
            for name in findings.exposed {
                let when =
                    report.isComplete ? "have checked the codes" : "no longer need what was left behind"
                Console.hint("\(name) holds your keys unencrypted; delete it once you \(when)")
            }
            if !report.additions.added.isEmpty {
                try PopupLimitOffer(accounts: vault.accounts().reported(), rules: Rules(.loadOrDefaults()))?
                    .make()
            }
        }
        if !report.isComplete { throw AlreadyReported() }
    }

    /// A `password` that was piped in is the only one tried.
    @MainActor
    private static func read(_ files: [InputFile], password: String?) -> Findings {
        var batch = ImportBatch(files.map(\.source), password: password)
        var step = batch.start()
        while true {
            switch step {
            case .finished(let findings): return findings
            case .needsPassword(let request) where password != nil || request.tries == passwordTries:
                step = batch.giveUp(because: request.failure)
            case .needsPassword(let request):
                if request.tries > 0 { Console.warn(request.failure.at(request.source).message) }
                do {
                    step = batch.answer(
                        password: try Prompt.password(
                            "Password for \(request.source):", need: request.failure.message))
                } catch {
                    step = batch.giveUp(because: error)
                }
            }
        }
    }

    /// Without a vault, says what storing would do, as far as an open keyring shows.
    private static func store(_ accounts: [Account], in vault: Vault?) throws -> [Addition] {
        guard !accounts.isEmpty else { return [] }
        guard let vault else { return try Vault.preview(adding: accounts, to: Vault.accountsIfOpen() ?? []) }
        return try vault.addShowingProgress(accounts)
    }
}
