import Gets
import OTP
import Platform
import Support
import Toolkit
import Workflows

/// Copies codes, collects those that are GETs, and takes them off the clipboard when they expire.
@MainActor
final class Copier {
    /// The clipboard holds no code of ours any more.
    var cleared: MainLoop.Handler = {}
    private let context: WindowContext
    private let clipboard: DisplayClipboard
    private var alarm: Alarm?
    private var validity: Range<Int> = 0..<0
    private var spent: [String: (code: String, expiry: Int)] = [:]

    init(_ context: WindowContext) throws(Failure) {
        self.context = context
        clipboard = DisplayClipboard(of: context.window)
        alarm = try Alarm { [unowned self] in clearIfExpired() }
    }

    var isServingCode: Bool { clipboard.holdsSecret }

    /// What a counter-based account gave a moment ago.
    func spentCode(of account: Account, at time: Int) -> String? {
        spent[account.id].flatMap { time < $0.expiry ? $0.code : nil }
    }

    func copyCode(of account: Account) {
        guard account.credential.scheme == .hotp else {
            return copy { try TakenCode(timed: account, at: WallClock.now) }
        }
        context.change(failing: "Cannot Make a Code") {
            try TakenCode(of: account, at: WallClock.now, in: $0)
        } then: { [self] taken in
            spent[account.id] = (taken.code, taken.clearingTime(copiedAt: WallClock.now))
            context.model.announce(.accounts)
            copy { taken }
        }
    }

    private func copy(_ take: () throws -> TakenCode) {
        do {
            let taken = try take()
            let now = WallClock.now
            validity = now..<taken.clearingTime(copiedAt: now)
            try alarm?.set(to: validity.upperBound)
            clipboard.copy(secret: taken.code)
            context.toasts.show("Code copied")
            try taken.liveGet(under: context.model.rules, now: now).map(collect)
        } catch {
            context.report("Cannot Copy the Code", error)
        }
    }

    private func collect(_ get: Get) {
        context.change(failing: "Copied, but Not Collected") {
            try $0.collect([get], now: WallClock.now)
        } then: { [context] collected in
            guard collected.contains(where: \.isNew) else { return }
            context.toasts.show(
                "\(get.kind.title) Copied and collected", button: ("_View", { context.go(to: .collection) }))
        }
    }

    /// The alarm also rings when the clock is set.
    private func clearIfExpired() {
        guard !validity.contains(WallClock.now) else { return }
        clipboard.clearSecret()
        cleared()
    }
}
