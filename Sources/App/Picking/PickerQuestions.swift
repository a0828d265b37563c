import Access
import Backups
import Context
import Icons
import Identity
import Names
import OpenVault
import Platform
import Support

// Workflows whose questions the picker asks.
extension Picker {
    private static let triesInPinentry = 3

    /// A workflow that types `needsFocus`, since the keys would go to any window that the user has moved on to.
    @discardableResult
    package func run<Value>(
        in context: Context, needsFocus: Bool = false, _ workflow: (Context) throws -> Value
    ) throws -> Value {
        // The window may have made way already, as for the desktop's question about typing.
        let needsFocus = needsFocus && isOpen
        return try context.run(workflow) { question, context in
            switch question {
            case .wait(let time): return try wait(until: time, on: context.clock, needsFocus: needsFocus)
            case .unlock, .freshPassword: return try unlock(context) != nil
            case .turnLockOn, .whichAccount: return false
            }
        }
    }

    /// Nil if no password was given, and else whether the lock is open for other programs too.
    package func unlock(_ context: Context) throws -> Bool? {
        // Our own window never gives up, since what the user goes on typing would land in the window behind it.
        try context.unlock(asking: password) { isShown || $0 < Self.triesInPinentry }
    }

    /// Copies a code that will last until it has been pasted, and then closes.
    package func copyCode(of account: AccountInfo, in context: Context, tell: (CodeEvent) -> Void) throws {
        try run(in: context) { context in
            do {
                try context.takeCode(of: .account(account), CodeRequest(copies: true, freshness: .toLogIn)) {
                    _, event in
                    if case .copied = event { close() }
                    tell(event)
                }
            } catch Question.wait(let time) {
                // A paste during the wait gets the present code, and not what was copied before, such as a password.
                try context.takeCode(of: .account(account), CodeRequest(copies: true)) { tell($1) }
                throw Question.wait(until: time)
            }
        }
    }

    /// Says that no code was taken, and returns a popup to do that if the window is not up. One that is up stays up, or the
    /// user would paste whatever they had copied before.
    package func report(_ failure: Failure, saying message: Message, advice: Message?) throws -> BriefPopup? {
        let isCrash = failure.innermostFirst.contains { $0.code == .helperCrashed }
        guard isOpen, !isCrash else {
            close()
            return BriefPopup("No code was taken", [message, advice], seconds: 8)
        }
        _ = try ask(.failure(message.capitalised.localized))
        return nil
    }

    private func password(isRetry: Bool) throws -> String? {
        if Self.isInstalled {
            guard case .password(let password) = try ask(.password(isRetry: isRetry)) else { return nil }
            return password
        }
        guard Paths.program("pinentry") != nil else { throw Failure(.noPasswordWindow) }
        let message: Message =
            isRetry ? "The password is wrong. Try again." : "Type the password of the lock."
        let request = "SETTITLE \(Product.name)\nSETDESC \(message.localized.percentEncoded)\nGETPIN\nBYE\n"
        let lines = try Subprocess.run(
            ["pinentry"], input: Array(request.utf8), seconds: Self.secondsToAnswer
        )
        .output.split(separator: UInt8(ascii: "\n"))
        return lines.first { $0.starts(with: "D ".utf8) }.map {
            String(decoding: $0.dropFirst(2).percentDecoded, as: UTF8.self)
        }
    }
}

extension CodeEvent {
    /// What a popup has to say of it, if anything.
    package func remark(in context: Context) -> Message? {
        switch self {
        case .phoneLeftBehind: "Your phone’s counter is now behind"
        case .collected(let reward): context.configFile.read().config.showsGets ? reward?.news : nil
        case .made, .copied: nil
        }
    }
}
