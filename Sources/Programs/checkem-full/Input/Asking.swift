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

/// Where a workflow's questions are put to the user.
@MainActor
enum Asking {
    case terminal
    case dialog(Picker)

    private static let tries = 3
    private static let secondsToAnswer = 600
    private static let mostChoices = 20

    private var picker: Picker? { if case .dialog(let picker) = self { picker } else { nil } }

    /// Returns whether the workflow can go on. Without a terminal, only a dialog asks.
    fileprivate func answer(_ question: Question, in context: inout Context) throws -> Bool {
        switch question {
        case .wait(let time):
            if Console.isInteractive {
                Console.note("Waiting \(spoken(seconds: Double(time - context.now))) for a fresh code")
            }
            try picker?.tell(.waiting(until: time))
            context.clock.sleep(time)
        case .unlock, .freshPassword:
            return try (picker != nil || isatty(STDERR_FILENO) == 1) && unlock(context) != nil
        case .turnLockOn:
            let offer =
                "Your keyring has no password, so keys would lie on the disk as plain text. Turn on the lock?"
            guard picker == nil, Console.isInteractive, try Prompt.offer(offer) == true else {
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
    func unlock(_ context: Context) throws -> Bool? {
        // Our own window never gives up, since what the user goes on typing would land in the window behind it.
        for attempt in 1... {
            guard let password = try password(isRetry: attempt > 1), !password.isEmpty else { break }
            do { return try context.unlock(password: password) } catch let failure as Failure
                where failure.code == .wrongPassword && (attempt < Self.tries || picker?.isShown == true)
            {}
        }
        return nil
    }

    private func password(isRetry: Bool) throws -> String? {
        guard let picker else {
            if isRetry { Console.warn(Failure(.wrongPassword).message) }
            // It fails only where there is no terminal.
            return try? Prompt.hidden("Password of the lock:")
        }
        if Picker.isInstalled {
            guard case .password(let password) = try picker.ask(.password(isRetry: isRetry)) else {
                return nil
            }
            return password
        }
        let message = isRetry ? "The password is wrong. Try again." : "Type the password of the lock."
        guard Paths.program("pinentry") != nil else {
            throw Failure(
                "there is no window to ask for the password in", hint: "install checkem-gtk or pinentry")
        }
        let request = "SETTITLE \(Product.name)\nSETDESC \(message)\nSETPROMPT Password:\nGETPIN\nBYE\n"
        let lines = try Subprocess.run(
            ["pinentry"], input: Array(request.utf8), seconds: Self.secondsToAnswer
        )
        .output.split(separator: UInt8(ascii: "\n"))
        return lines.first { $0.starts(with: "D ".utf8) }.map {
            String(decoding: $0.dropFirst(2).percentDecoded, as: UTF8.self)
        }
    }
}

@MainActor
extension Context {
    /// Runs a workflow, and runs it again after each question that it stops at.
    @discardableResult
    func run<Value>(asking: Asking = .terminal, _ workflow: (Context) throws -> Value) throws -> Value {
        var context = self
        while true {
            switch try context.attempt(workflow) {
            case .done(let value): return value
            case .needs(let question):
                wipeStack()
                guard try asking.answer(question, in: &context) else { throw question.failure }
            }
        }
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
