import Access
import Backups
import Context
import Helpers
import OpenVault
import Platform
import Support
import Toolkit

// Making a recovery key, and showing it once.
extension WindowContext {
    /// `finish` runs once the user has seen the new key.
    func makeRecoveryKey(then finish: @escaping MainLoop.Handler = {}) {
        let heading: Message = "Cannot Make a Recovery Key"
        let make: @Sendable (String?, Context) throws -> (RecoverySheet, QRMatrix) = { password, context in
            let sheet = try context.makeRecoveryKey(for: .screen, password: password)
            return (sheet, try sheet.qrCode())
        }
        let show: @MainActor ((RecoverySheet, QRMatrix)) -> Void = { [self] in
            self.show($0.0, code: $0.1, then: finish)
        }
        change(failing: heading) {
            try $0.prepareKeyring()
            return try $0.hasRecoveryKey()
        } then: { [self] hasKey in
            guard hasKey else { return change(failing: heading, { try make(nil, $0) }, then: show) }
            Alert(
                "Replace Your Recovery Key?", "You have one already. A new one takes its place.",
                over: window, dismiss: "_Cancel"
            ).offering("_Replace") { [self] in
                guard model.lock != .off else {
                    return change(failing: heading, { try make(nil, $0) }, then: show)
                }
                PasswordSheet.ask(
                    "Recovery Key", "Type the password of the lock.", button: "_Replace", self, job: make,
                    then: show)
            }.present()
        }
    }

    private func show(_ recovery: RecoverySheet, code: QRMatrix, then finish: @escaping MainLoop.Handler) {
        // A share may have begun, or the lock closed, while the key was on its way here.
        guard model.vault?.allows(.code) == true else {
            return report("Make Another Key Later", Failure(.screenShared))
        }
        let groups = recovery.key.split(separator: "-")
        let lines = [groups.prefix(4), groups.suffix(4)].map { $0.joined(separator: "-") }.joined(
            separator: "\n")
        let note = Label(
            "You see it only this once. Write it down, or print its sheet.", .wrap, centred: true
        )
        .limited(toCharacters: 30)
        let content = Line.down(spacing: 14).styled("column")
        let sheet = Sheet("Your Recovery Key", over: window, content: Scroller(content, fitting: 600))
        let save = pill("_Save a Sheet to Print…") { [weak self, weak sheet] in
            sheet?.chooseNewFile(title: "Save the Sheet", name: "checkem-recovery-key.pdf") { path in
                inBackground {
                    try Files.writePrivately(recovery.pdf(), to: path, replacing: true)
                } then: { result in
                    do {
                        try result.get()
                        note.text = "The sheet is saved. Print it, and then delete the file."
                    } catch { self?.report("Cannot Save the Sheet", error) }
                }
            }
        }
        content.replaceChildren(with: [
            note,
            Drawing(side: 200) { $0.grid(cells: code.side, isFilled: code.isDark) }.styled("qr").named(
                "QR code of the key"),
            Label(.verbatim(lines), centred: true).leftToRight().styled("title-3", "monospace"),
            save.styled("suggested-action"),
            pill("I Have _Kept It", action: sheet.leaving(for: finish)),
        ])
        closeWhenShared(sheet)
        sheet.present()
    }
}
