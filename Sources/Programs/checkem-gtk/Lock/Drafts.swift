import Access
import Context
import OpenVault
import Toolkit

/// Hides the dialogs that hold the user's input while the lock is closed, and seals what was typed into them.
@MainActor
final class Drafts {
    private struct Draft {
        let dialogs: HiddenDialogs
        let sealedTexts: [[UInt8]]
    }

    private let ui: WindowContext
    /// It is taken while the lock is open, since it is gone from everywhere else once that has closed.
    private var key: DraftKey?
    private var waiting: [Draft] = []
    private var lock = LockState.off

    init(_ ui: WindowContext) { self.ui = ui }

    var areWaiting: Bool { lock == .closed && !waiting.isEmpty }

    func followLock() {
        let old = lock
        lock = ui.model.lock
        if lock == .open { key = DraftKey(ui.model.context) ?? key }
        guard lock != old else { return }
        if lock == .closed { hide() } else { show() }
    }

    private func hide() {
        let dialogs = HiddenDialogs()
        // Without a key, the texts stay in their hidden fields.
        let texts = key.take()?.seal(dialogs.takeTexts()) ?? []
        if !dialogs.isEmpty { waiting.append(Draft(dialogs: dialogs, sealedTexts: texts)) }
    }

    /// A draft goes on waiting if the lock that has opened is another, as after somebody has started over.
    private func show() {
        let drafts = waiting
        waiting = []
        for draft in drafts {
            ui.model.change { [boxes = draft.sealedTexts] in
                try $0.openDraft(boxes)
            } then: { [self] result in
                guard let texts = try? result.get(), lock != .closed else { return waiting.append(draft) }
                draft.dialogs.show(with: texts)
            }
        }
    }
}
