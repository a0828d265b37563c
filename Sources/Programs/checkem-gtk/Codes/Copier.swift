import Access
import Context
import Names
import OpenVault
import Platform
import Support
import Toolkit

/// Copies codes, collects those that are GETs, and knows whether one is still on the clipboard.
@MainActor
final class Copier {
    /// Called when the clipboard no longer holds a code of ours.
    var cleared: MainLoop.Handler = {}
    /// Called when an account's code has been taken.
    var copied: @MainActor (AccountInfo) -> Void = { _ in }
    private let ui: WindowContext
    /// Copies run in order on a thread of their own, so that none waits for another change, and the last one stays on
    /// the clipboard.
    private let background: BackgroundContext
    private var alarm: Alarm?
    private var validity: Range<Int> = 0..<0

    init(_ ui: WindowContext) throws(Failure) {
        self.ui = ui
        background = try BackgroundContext(ui.model.context, prompting: .interactive)
        alarm = try Alarm { [unowned self] in if !isServingCode { cleared() } }
    }

    var isServingCode: Bool { validity.contains(WallClock.now) }

    func copyCode(of account: AccountInfo) {
        guard let vault = ui.model.vault else { return }
        // The program must not end while the copy is on its way.
        validity = WallClock.now..<WallClock.now + ShownCode.longestStay
        background.run {
            try $0.takeCode(of: account, from: vault, CodeRequest(copies: true)) { event in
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

    private func show(_ event: CodeEvent, of account: AccountInfo) {
        switch event {
        case .made(let code):
            ui.model.session?.takenCodes[account.id] = (
                code.digits, code.clearingTime(copiedAt: WallClock.now)
            )
            copied(account)
        case .copied(let time):
            validity = min(WallClock.now, time)..<time
            ui.toasts.show(Message("Copied {account}", ["account": ui.toastTitle(of: account)]))
        case .phoneLeftBehind: ui.toasts.queue("Your phone’s counter is now behind")
        case .collected(let reward): ui.tell(of: reward, after: "Copied.")
        }
    }

}
