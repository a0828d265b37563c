import Arguments
import Codes
import Context
import Desktop
import Helpers
import Support
import Terminal
import Vault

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
    private static func run(_ invocation: Invocation) throws {
        try invocation.refuseTogether(wait, .at)
        try invocation.refuseTogether(fresh, .at)
        try invocation.refuseTogether(fresh, offset)
        let chosenTime = try invocation.time(.at)
        let steps = try invocation.integer(offset, in: -1000...1000) ?? 0
        // Before a HOTP code is spent on a clipboard that is not there.
        if invocation.has(copy) { try Clipboard.check() }
        try Taking.compileKindsMeanwhile()
        let vault = Vault(.interactive)
        let needsID = invocation.has(.json)
        let accounts = try (needsID ? vault.accounts() : vault.accounts(toPickBy: invocation.query ?? ""))
            .reported()
        let account = try accounts.chosen(by: invocation.query)
        let credential = account.credential
        if credential.scheme == .hotp && (steps != 0 || chosenTime != nil) {
            let option = steps != 0 ? "--offset" : "--at"
            throw Misuse(
                "\(account.title) counts its codes instead of timing them, so \(option) does not apply")
        }
        let keyboard = invocation.has(.autotype) ? try Keyboard() : nil
        let leastSeconds = invocation.has(wait) ? tooLate : keyboard == nil ? 0 : FreshnessRule.secondsToLogIn
        let wish = FreshnessRule(leastSeconds: leastSeconds, mustBeUntaken: invocation.has(fresh))
        let time = try (chosenTime ?? Taking.wait(for: wish, of: account)) + steps * credential.period
        guard time >= 0 else { throw Misuse("there are no codes before 1970") }

        let taken = try Taking.code(of: account, at: time, in: vault)
        if invocation.has(.json) {
            try Console.print(json: CodeJSON(taken))
        } else if keyboard == nil {
            try Console.print(taken.code)
        }
        if invocation.has(copy) { try Taking.copy(taken) }
        try keyboard?.type(taken.code)
        Taking.collect(taken, among: accounts, into: vault)
    }
}

private struct CodeJSON: Encodable {
    private let code: String
    private let expires: Int?
    private let id: String
    private let issuer: String
    private let name: String

    init(_ taken: TakenCode) {
        code = taken.code
        expires = taken.expiry
        id = taken.account.id
        issuer = taken.account.issuer
        name = taken.account.name
    }
}
