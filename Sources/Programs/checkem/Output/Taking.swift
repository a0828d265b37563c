import Accounts
import Codes
import Config
import Context
import Gets
import Platform
import Support
import Terminal
import Vault

/// The steps of taking a code, with the clock and the command's voice added.
enum Taking {
    /// Judging a code needs the built-in kinds, and the wait for the keyring is the time to work them out.
    static func compileKindsMeanwhile() throws(Failure) {
        try Threads(name: "kinds").run { _ = Catalogue() }
    }

    /// Sleeps until the account has a code that fits.
    static func wait(for wish: FreshnessRule, of account: Account) throws(Failure) -> Int {
        while true {
            let now = WallClock.now
            guard let time = try wish.timeToWaitFor(account, now: now, marks: TakenMarks()) else {
                return now
            }
            if Console.isInteractive {
                Console.note("Waiting \(spoken(seconds: Double(time - now))) for a fresh code")
            }
            WallClock.sleep(until: time)
        }
    }

    static func code(of account: Account, fitting wish: FreshnessRule, in vault: Vault) throws -> TakenCode {
        try code(of: account, at: wait(for: wish, of: account), in: vault)
    }

    static func code(of account: Account, at time: Int, in vault: Vault) throws -> TakenCode {
        let taken = try TakenCode(of: account, at: time, in: vault)
        do {
            try taken.mark(in: TakenMarks(), now: WallClock.now)
        } catch {
            Console.warn("--fresh will not know that this code was taken: \(error)")
        }
        return taken
    }

    static func copy(_ taken: TakenCode) throws(Failure) {
        let now = WallClock.now
        let seconds = try taken.copy(at: now) - now
        Console.note("Copied; the clipboard is cleared in \(spoken(seconds: Double(seconds)))")
    }

    /// Returns what it has said, if the code was a new catch.
    @discardableResult
    static func collect(_ taken: TakenCode, among accounts: [Account], into vault: Vault) -> String? {
        do {
            let judge = Rules(.loadOrDefaults()).judge(among: accounts, in: .system())
            guard let reward = try taken.collect(into: vault, by: judge, now: WallClock.now) else {
                return nil
            }
            let news = "\(reward.kind.title) It is in your collection. \(reward.headline)"
            Console.note(news)
            return news
        } catch {
            Console.warn("this code is a GET, but it was not collected: \(Failure(error))")
            return nil
        }
    }
}
