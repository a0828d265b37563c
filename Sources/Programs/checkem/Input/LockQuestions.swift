import Backups
import Context
import Glibc
import Platform
import Support
import Terminal
import Vault

/// Where the user is asked about the lock.
enum LockQuestions {
    case terminal, dialog

    private static let tries = 3
    private static let secondsToAnswer = 600

    /// Has the user do what the lock needs, and says whether they did. Without a terminal, only a dialog asks.
    @MainActor
    func ask(_ remedy: Remedy, in context: Context) throws -> Bool {
        guard self == .dialog || isatty(STDERR_FILENO) == 1 else { return false }
        guard remedy == .turnLockOn else { return try unlock(context) != nil }
        guard self == .terminal, Console.isInteractive,
            try Prompt.offer(
                "Your keyring has no password, so keys would lie on the disk as plain text. Turn on the lock?"
            ) == true
        else { return false }
        try LockCommand.turnOn(context, isPiped: false)
        return true
    }

    /// Nil if no password was given, and else whether the lock is open for other programs too.
    @MainActor
    func unlock(_ context: Context) throws -> Bool? {
        for attempt in 1... {
            guard let password = try password(isRetry: attempt > 1), !password.isEmpty else { break }
            do { return try context.unlock(password: password) } catch let failure as Failure
                where failure == .wrongPassword && attempt < Self.tries
            {}
        }
        return nil
    }

    @MainActor
    private func password(isRetry: Bool) throws(Failure) -> String? {
        guard self == .dialog else {
            if isRetry { Console.warn(Failure.wrongPassword.message) }
            // It fails only where there is no terminal.
            return try? Prompt.hidden("Password of the lock:")
        }
        let message = isRetry ? "The password is wrong. Try again." : "Type the password of the lock."
        if let picker = Paths.ownProgram("checkem-picker") {
            let outcome = try Subprocess.run([picker, "--password", message], seconds: Self.secondsToAnswer)
            return outcome.succeeded ? String(decoding: outcome.output, as: UTF8.self) : nil
        }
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

extension Context {
    /// The same context, asking about the lock in another place.
    func asking(in questions: LockQuestions) -> Context {
        var other = dependencies
        other.ask = { remedy, quiet in
            // A command's own context is used on the main thread alone.
            nonisolated(unsafe) let context = quiet
            return try MainActor.assumeIsolated { try questions.ask(remedy, in: context) }
        }
        return Context(other, prompting: .interactive)
    }
}
