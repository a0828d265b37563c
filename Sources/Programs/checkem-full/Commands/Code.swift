import Arguments
import Context
import Desktop
import Gets
import Helpers
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

enum Code {
    private static let copy = Option(
        "copy", letter: "c", "also copy it, and clear the clipboard afterwards")
    private static let offset = Option(
        "offset", value: "N", "the code N periods later, or with -1 the one before")
    private static let wait = Option(
        "wait", letter: "w", "if this code is about to expire, wait for a fresh one")
    private static let fresh = Option("fresh", "a code that has not been taken before, waiting if need be")
    /// Fewer seconds than this are too few to type a code in.
    private static let tooLate = 5

    static let command = Command(
        "code", "print one account's code",
        details:
            "A HOTP account's counter is saved before its code is shown. A code that is a GET right now is collected.",
        operands: [.query], options: [copy, .autotype, wait, fresh, offset, .at, .json],
        examples: ["checkem code github --copy", "checkem code google work --fresh"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        try invocation.refuseTogether(wait, .at)
        try invocation.refuseTogether(fresh, .at)
        try invocation.refuseTogether(fresh, offset)
        let chosenTime = try invocation.time(.at)
        let steps = try invocation.integer(offset, in: -1000...1000) ?? 0
        // The built-in kinds are needed later, and are worked out while the keyring is being read.
        try Threads(name: "kinds").run { _ = Catalogue() }
        let keyboard = invocation.has(.autotype) ? try Keyboard(context.locations) : nil
        let leastSeconds = invocation.has(wait) ? tooLate : keyboard == nil ? 0 : FreshnessRule.secondsToLogIn
        var request = CodeRequest(
            copies: invocation.has(copy),
            freshness: FreshnessRule(leastSeconds: leastSeconds, mustBeUntaken: invocation.has(fresh)))
        request.time = chosenTime
        request.offset = steps
        let printsDigits = keyboard == nil && !(request.copies && Console.logsResults)
        try context.run { context in
            try context.takeCode(of: .matching(invocation.query ?? ""), request) { account in
                guard account.scheme == .hotp, steps != 0 || chosenTime != nil else { return }
                let option = steps != 0 ? "--offset" : "--at"
                throw Misuse(
                    "\(account.title) counts its codes instead of timing them, so \(option) does not apply")
            } tell: { account, event in
                guard case .made(let code) = event else { return event.note(now: context.now) }
                if invocation.has(.json) {
                    try Console.print(json: CodeJSON(code, of: account))
                } else if printsDigits {
                    try Console.print(code.digits)
                }
                if let failure = try keyboard?.type(code, orCopyIn: context) { throw failure }
            }
        }
    }
}

private struct CodeJSON: Encodable {
    private let code: String
    private let expires: Int?
    private let id: String
    private let issuer: String
    private let name: String

    init(_ shown: ShownCode, of account: AccountInfo) {
        code = shown.digits
        expires = shown.validity?.upperBound
        id = account.id
        issuer = account.issuer
        name = account.name
    }
}

extension Keyboard {
    /// Types a code. A HOTP code is spent by now, so if it cannot be typed it is copied, and the reason is returned.
    func type(_ code: ShownCode, orCopyIn context: Context) throws(Failure) -> Failure? {
        do { try type(code.digits) } catch {
            guard code.validity == nil, let copy = try context.handOver(code, copying: true) else {
                throw error
            }
            CodeEvent.copied(until: copy.clearingTime).note(now: context.now)
            return error
        }
        return nil
    }
}

extension CodeEvent {
    /// Prints the event on standard error.
    func note(now: Int) {
        switch self {
        case .copied(let time):
            Console.note("Copied; the clipboard is cleared in \(spoken(seconds: Double(time - now)))")
        // A GET's kind can give its live code away.
        case .collected(let reward?) where !Console.logsNotes: Console.note(reward.news.text)
        case .phoneLeftBehind: Console.warn(Failure(.phoneLeftBehind).message)
        case .made, .collected: break
        }
    }
}
