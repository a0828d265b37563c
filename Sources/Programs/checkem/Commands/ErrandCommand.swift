import Arguments
import Backups
import Context
import Keyring
import Support
import Terminal
import Vault

/// `backup` and `follow` as the daemon runs them: without a prompt, and with every failure in the answer.
enum ErrandCommand {
    static let command = Command(
        "errand", "back up or follow the phone for checkemd",
        operands: [Operand("ERRAND", .one, .oneOf(Errand.allCases.map(\.rawValue)))], isHidden: true
    ) { invocation in
        guard let errand = invocation.operands.first.flatMap(Errand.init) else {
            throw Misuse("there is no such errand")
        }
        var report = Errand.Report()
        do {
            report.recordedTrouble = try Safety(ConfigFile().load()).fault(with: errand).read()
            try run(errand, into: &report)
        } catch is KeyringUnavailable {
            // The daemon sends errands only while it can read the keyring, but KeePassXC asks about each program.
            report.trouble = Failure("the keyring did not allow access to the accounts", remedy: .allowAccess)
        } catch {
            report.trouble = Failure(error)
        }
        try Console.print(json: report)
    }

    private static func run(_ errand: Errand, into report: inout Errand.Report) throws {
        let vault = Vault(.unattended)
        switch errand {
        case .backup: _ = try AutomaticBackup(vault).run(force: false)
        case .follow:
            let outcome = try Following(vault).catchUp()
            report.news = outcome.news
            report.unreadEntries = outcome.skipped.count(where: \.isLoss)
            report.trouble = outcome.fault
        }
    }
}
