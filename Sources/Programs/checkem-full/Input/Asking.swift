import Access
import Backups
import Context
import Glibc
import Icons
import Identity
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

/// Puts a workflow's questions to the user, on the terminal.
@MainActor
enum Asking {
    private static let tries = 3
    private static let mostChoices = 20

    /// Returns whether the workflow can go on.
    fileprivate static func answer(_ question: Question, in context: inout Context) throws -> Bool {
        switch question {
        case .wait(let time):
            if Console.isInteractive {
                Console.note("Waiting \(spoken(seconds: Double(time - context.now))) for a fresh code")
            }
            context.clock.sleep(time)
        case .unlock, .freshPassword:
            return try isatty(STDERR_FILENO) == 1 && unlock(context) != nil
        case .turnLockOn:
            let offer =
                "Your keyring has no password, so keys would lie on the disk as plain text. Turn on the lock?"
            guard Console.isInteractive, try Prompt.offer(offer) == true else {
                return false
            }
            try LockCommand.turnOn(context, isPiped: false)
        case .whichAccount(let matches, _):
            guard Console.isInteractive, matches.count <= Self.mostChoices else { return false }
            for (index, line) in MenuLines(matches).lines.enumerated() {
                Console.note("  \(index + 1)  \(line)")
            }
            let answer = try Prompt.line("Which one? [1-\(matches.count)]").flatMap { Int($0) }
            guard let answer, (1...matches.count).contains(answer) else {
                throw Failure("no account was chosen")
            }
            context.chosenAccount = matches[answer - 1]
        }
        return true
    }

    /// Nil if no password was given, and else whether the lock is open for other programs too.
    static func unlock(_ context: Context) throws -> Bool? {
        try context.unlock { isRetry in
            if isRetry { Console.warn(Failure(.wrongPassword).message) }
            // It fails only where there is no terminal.
            return try? Prompt.hidden("Password of the lock:")
        } triesAgain: {
            $0 < tries
        }
    }
}

@MainActor
extension Context {
    /// Runs a workflow, and runs it again after each question that it stops at.
    @discardableResult
    func run<Value>(_ workflow: (Context) throws -> Value) throws -> Value {
        try run(workflow) { try Asking.answer($0, in: &$1) }
    }

    /// Runs a workflow on the account that a query picks.
    @discardableResult
    func run<Value>(on query: String?, _ workflow: (AccountInfo, OpenVault) throws -> Value) throws -> Value {
        try run {
            let vault = try $0.open()
            return try workflow(vault.account(matching: query ?? ""), vault)
        }
    }

    func account(matching query: String?) throws -> AccountInfo {
        try run { try $0.findAccount(matching: query ?? "") }
    }
}
