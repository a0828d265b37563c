import Arguments
import Config
import Context
import Formats
import Import
import Names
import Platform
import Support
import Terminal
import Wording

enum Import {
    private static let dryRun = Option("dry-run", letter: "n", "say what would be added, and change nothing")
    private static let group = Option("group", value: "GROUP", "only the accounts in this group")
    private static let passwordTries = 3

    static let command = Command(
        "import", "add the accounts from other apps' exports",
        details: """
            Reads lists of otpauth:// URIs, pictures of QR codes, Google Authenticator transfers, and the exports
            of Aegis, 2FAS, 2FAuth, andOTP, the Authenticator extension, Authy's exporters, Bitwarden, cotp, Ente,
            FreeOTP, FreeOTP+, GNOME Authenticator, LastPass, OTPClient, Proton, Raivo, Steam, Stratum and WinAuth,
            encrypted or zipped or not. It takes the keys out of the exports of 1Password, Apple Passwords,
            Bitwarden, Dashlane, Enpass, KeePass (XML or CSV), Keeper, LastPass, Proton Pass and Strongbox, and
            out of an entry of pass or gopass. A FILE of - is standard input.

            Nothing is overwritten, so it is safe to run again; that fills in the details which an account lacks.
            If an account is left behind, the status is 1.
            """,
        operands: [Operand("FILE", .many, .file)], options: [dryRun, group, .replace, .passwordStdin, .json],
        examples: ["checkem import aegis-export.json", "checkem import --dry-run part1.png part2.png"],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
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
        var findings = try read(files, password: mayAsk ? nil : Prompt.pipedPassword()).withPINs()
        findings.warnOfRest()
        if let group = invocation.value(group) {
            let members = Set(try findings.accounts.members(of: group))
            findings.leaveOut { !members.contains($0) }
        }

        let isDryRun = invocation.has(dryRun)
        let report =
            try isDryRun
            ? preview(findings, context)
            : context.add(findings, replacesUnasked: invocation.has(.replace))
        report.reportFailures()
        try invocation.has(.json)
            ? Console.print(json: ImportJSON(report: report)) : report.print(isDryRun: isDryRun)
        if !isDryRun { report.advise(in: context) }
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

    /// What storing would do, as far as an open keyring shows.
    private static func preview(_ findings: Findings, _ context: Context) throws -> AddReport {
        let report = try AddReport(
            previewing: findings, in: findings.accounts.isEmpty ? nil : context.vaultIfOpen())
        for replacement in report.replacements { Console.warn(replacement.finding) }
        return report
    }
}
