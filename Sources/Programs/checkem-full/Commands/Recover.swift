import Arguments
import Backups
import Context
import Platform
import Support
import Terminal
import Wording

enum Recover {
    static let command = Command(
        "recover", "bring everything back from a folder of backups",
        details: """
            Accounts, removed accounts, pictures, counters, catches and settings come back, and backups and following
            resume. Without a FOLDER it takes the one that backups have gone to. Nothing that is here is lost, so it is safe
            to run again.

            A recovery key is taken for the password. A new password is then asked for, or read from the next line.
            """, operands: [Operand("FOLDER", .optional, .file)], options: [.passwordStdin, .json],
        examples: ["checkem recover", "checkem recover ~/Backups/checkem"], action: run)

    private struct Document: Encodable {
        let recovered: [AccountJSON]
        let removed: Int
        let duplicates: Int
        let updated: Int
        let catches: Int
        let following: [String]
        let failures: [String]
        let warnings: [String]
    }

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let folder = invocation.operands.first.map(Paths.expanded)
        // A wrong folder is refused before the password is asked for.
        let recovery = try Recovery(from: folder, in: context)
        let password = try invocation.password(of: "the backups")
        var newPassword: String?
        if recovery.takes(recoveryKey: password) {
            newPassword = try invocation.newPassword(
                for: "the backups and the lock from now on", need: "a new password is needed")
        }
        let report = try context.run { context in
            try showingProgress("Recovering") {
                try Recovery(from: folder, in: context).run(
                    password: password, newPassword: newPassword?.isEmpty == true ? nil : newPassword,
                    progress: $0)
            }
        }
        if invocation.has(.json) {
            try Console.print(
                json: Document(
                    recovered: report.accounts.map { AccountJSON($0) }, removed: report.removed,
                    duplicates: report.alreadyThere, updated: report.updated,
                    catches: report.catches, following: report.phones,
                    failures: report.failures.map(\.message),
                    warnings: report.advice.map(\.message)))
        } else {
            try Console.print(report.summary.text)
            if let folder = context.backupStatus.folder {
                try Console.print("Backups go to \(Paths.abbreviated(folder))")
            }
            for folder in report.phones { try Console.print("Following \(folder.printable)") }
        }
        report.advice.forEach(Console.warn(of:))
        report.failures.forEach(Console.report)
        try Status.hintIfStopped("backups and following are automatic only while checkemd runs")
        if !report.failures.isEmpty { throw AlreadyReported() }
    }
}
