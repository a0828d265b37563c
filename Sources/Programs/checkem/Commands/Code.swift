import Arguments
import Clipboard
import Config
import OTP
import Platform
import Support
import Terminal
import Vault
import Workflows

enum Code {
    private static let copy = Option(
        "copy", letter: "c", "also copy it; the clipboard is cleared once the code has expired")
    private static let offset = Option(
        "offset", value: "N", "the code N periods later, or with -1 the one before")
    private static let wait = Option(
        "wait", letter: "w", "if this code is about to expire, wait for a fresh one")
    /// Fewer seconds than this are too few to type a code in.
    private static let tooLate = 5

    static let command = Command(
        "code", "print one account's code",
        details:
            "A HOTP account's counter is saved before its code is shown. A code that is a GET right now is collected.",
        operands: [.query], options: [copy, wait, offset, .at],
        examples: ["checkem code github --copy", "checkem code acme --offset 1"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation) throws {
        try invocation.refuseTogether(wait, .at)
        let chosenTime = try invocation.time(.at)
        let steps = try invocation.integer(offset, in: -1000...1000) ?? 0
        // Before a HOTP code is spent on a clipboard that is not there.
        if invocation.has(copy) { try Clipboard.check() }
        let vault = Vault(.interactive)
        let accounts = try vault.accounts().reported()
        let account = try accounts.picked(by: invocation.operands[0])
        let credential = account.credential
        if credential.scheme == .hotp && (steps != 0 || chosenTime != nil) {
            let option = steps != 0 ? "--offset" : "--at"
            throw Misuse(
                "\(account.title) counts its codes instead of timing them, so \(option) does not apply")
        }
        if invocation.has(wait) && credential.scheme != .hotp { awaitFreshCode(of: credential) }
        let time = (chosenTime ?? WallClock.now) + steps * credential.period
        guard time >= 0 else { throw Misuse("there are no codes before 1970") }

        let taken = try TakenCode(of: account, at: time, in: vault)
        try Console.print(taken.code)
        if invocation.has(copy) {
            let now = WallClock.now
            let seconds = try taken.copy(at: now) - now
            Console.note("Copied; the clipboard is cleared in \(spoken(seconds: Double(seconds)))")
        }
        do {
            let judge = Rules(.loadOrDefaults()).judge(among: accounts, in: .system())
            if let reward = try taken.collect(into: vault, by: judge, now: WallClock.now) {
                Console.note("\(reward.kind.title) It is in your collection. \(reward.headline)")
            }
        } catch {
            Console.warn("this code is a GET, but it was not collected: \(Failure(error))")
        }
    }

    private static func awaitFreshCode(of credential: Credential) {
        let now = WallClock.now
        let window = credential.window(at: now)
        guard window.upperBound - now <= tooLate else { return }
        if Console.isInteractive {
            Console.note("Waiting \(spoken(seconds: Double(window.upperBound - now))) for a fresh code")
        }
        WallClock.sleep(until: window.upperBound)
    }
}
