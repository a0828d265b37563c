import Accounts
import Codes
import Context
import Names
import Platform
import Support

/// Copies codes, collects those that are GETs, and knows whether one is still on the clipboard.
@MainActor
final class Copier {
    /// The clipboard holds no code of ours any more.
    var cleared: MainLoop.Handler = {}
    /// The user has what they came for.
    var copied: @MainActor (Account) -> Void = { _ in }
    private let ui: WindowContext
    /// A thread of its own, so that a copy waits for no other change, and of two quick ones the later stays.
    private let background: BackgroundContext
    private var alarm: Alarm?
    private var validity: Range<Int> = 0..<0
    private var spent: [String: (code: String, expiry: Int)] = [:]

    init(_ ui: WindowContext) throws(Failure) {
        self.ui = ui
        background = try BackgroundContext(ui.model.context, prompting: .interactive)
        alarm = try Alarm { [unowned self] in if !isServingCode { cleared() } }
    }

    var isServingCode: Bool { validity.contains(WallClock.now) }

    /// What was copied of an account a moment ago, which is shown even if its codes are not.
    func takenCode(of account: Account, at time: Int) -> String? {
        spent[account.id].flatMap { time < $0.expiry ? $0.code : nil }
    }

    func forget() { spent = [:] }

    func copyCode(of account: Account) {
        // The program must not end while the copy is on its way.
        validity = WallClock.now..<WallClock.now + ShownCode.longestStay
        background.run { [accounts = ui.model.accounts] in
            try $0.takeCode(of: account, among: accounts, CodeRequest(copies: true)) { event in
                MainLoop.post { self.show(event, of: account) }
            }
        } then: { [self] result in
            do {
                try result.get()
                try alarm?.set(to: validity.upperBound)
            } catch {
                validity = 0..<0
                ui.report("Cannot Copy the Code", error)
            }
        }
    }

    private func show(_ event: CodeEvent, of account: Account) {
        switch event {
        case .made(let code):
            spent[account.id] = (code.digits, code.clearingTime(copiedAt: WallClock.now))
            copied(account)
        case .copied(let time):
            validity = min(WallClock.now, time)..<time
            ui.toasts.show("Copied \(ui.toastTitle(of: account))")
        case .collected(let reward): ui.tell(of: reward, after: "Copied.")
        case .waiting: break
        }
    }

}
