import Accounts
import Codes
import Gets
import Platform
import Support

/// Copies codes, collects those that are GETs, and knows whether one is still on the clipboard.
@MainActor
final class Copier {
    /// The clipboard holds no code of ours any more.
    var cleared: MainLoop.Handler = {}
    /// The user has what they came for.
    var copied: @MainActor (Account) -> Void = { _ in }
    private let context: WindowContext
    /// One thread, so that of two quick copies the later one stays.
    private let thread: Threads
    private var alarm: Alarm?
    private var validity: Range<Int> = 0..<0
    private var spent: [String: (code: String, expiry: Int)] = [:]

    init(_ context: WindowContext) throws(Failure) {
        self.context = context
        thread = try Threads(name: "clipboard")
        alarm = try Alarm { [unowned self] in if !isServingCode { cleared() } }
    }

    var isServingCode: Bool { validity.contains(WallClock.now) }

    /// What was copied of an account a moment ago, which is shown even if its codes are not.
    func takenCode(of account: Account, at time: Int) -> String? {
        spent[account.id].flatMap { time < $0.expiry ? $0.code : nil }
    }

    func copyCode(of account: Account) {
        guard account.credential.scheme == .hotp else {
            return copy { try TakenCode(timed: account, at: WallClock.now) }
        }
        context.change(failing: "Cannot Make a Code") {
            try TakenCode(of: account, at: WallClock.now, in: $0)
        } then: { [self] taken in
            copy { taken }
        }
    }

    private func copy(_ take: () throws -> TakenCode) {
        do {
            let taken = try take()
            let now = WallClock.now
            validity = now..<taken.clearingTime(copiedAt: now)
            spent[taken.account.id] = (taken.code, validity.upperBound)
            copied(taken.account)
            try alarm?.set(to: validity.upperBound)
            let get = try taken.liveGet(by: context.model.judge, now: now)
            thread.run {
                _ = try taken.copy(at: now)
                // Only the command's --fresh needs the mark, and it reports a folder that it cannot write to.
                try? taken.mark(in: TakenMarks(), now: now)
            } then: { [self] result in
                if case .failure(let error) = result { return context.report("Cannot Copy the Code", error) }
                context.toasts.show("Copied \(context.toastTitle(of: taken.account))")
                get.map(collect)
            }
        } catch {
            context.report("Cannot Copy the Code", error)
        }
    }

    private func collect(_ get: Get) {
        context.change(failing: "Copied, but Not Collected") {
            try $0.collect([get], now: WallClock.now)
        } then: { [context] collected in
            guard let reward = collected.first?.reward else { return }
            context.toasts.show(
                "Copied. \(reward.headline)", button: ("_View", { context.go(to: .collection) }))
        }
    }
}
