import Access
import Backups
import Context
import Helpers
import Names
import OpenVault
import Platform
import Support
import Toolkit

extension WindowContext {
    /// Offers a choice first if the phone is known to have some of the accounts.
    func sendToPhone() {
        let protection = model.protection
        let all = model.accounts
        let missing = all.filter { !protection.isOnPhone($0) }
        guard !missing.isEmpty, missing.count < all.count else { return sendToPhone(nil) }
        let question = Message(
            "Your phone lacks {count} account.", plural: "Your phone lacks {count} accounts.",
            ["count": missing.count])
        Alert("Send to Phone", question, over: window, dismiss: "_Cancel")
            .alternative("Send _All") { [self] in sendToPhone(nil) }
            .offering("Send What It _Lacks", isDefault: true) { [self] in sendToPhone(missing) }
            .present()
    }

    /// Nil stands for every account.
    func sendToPhone(_ accounts: [AccountInfo]?) {
        change(failing: "Cannot Send to the Phone") {
            let vault = try $0.open(quietly: true)
            let transfer = try PhoneTransfer(of: accounts ?? vault.accounts, in: vault, to: .screen)
            return (transfer, try transfer.qrCode(at: 0, from: vault))
        } then: { [self] transfer, first in
            SendSheet(transfer, self).present(first)
        }
    }
}

/// The QR codes of a transfer, one at a time.
@MainActor
private final class SendSheet {
    private let ui: WindowContext
    private let transfer: PhoneTransfer
    private let sheet: Sheet
    private let picture = Slot()
    private let instruction = Label("", .wrap, centred: true).limited(toCharacters: 30).styled("dim-label")
    private let place = Label("", .wrap, centred: true).limited(toCharacters: 30).styled("heading")
    private let onward = Slot()
    private lazy var back = Button("_Back") { [weak self] in self?.go(by: -1) }
    private var index = 0

    init(_ transfer: PhoneTransfer, _ ui: WindowContext) {
        self.ui = ui
        self.transfer = transfer
        let content = Line.down(spacing: 12, instruction, picture, place).styled("column")
        sheet = Sheet(
            "Send to Phone", over: ui.window, content: Scroller(content, fitting: 640))
        content.append(Line.across(spacing: 12, back, onward).aligned(x: .center))
    }

    func present(_ first: QRMatrix) {
        guard show(first, at: 0) else { return }
        sheet.present(keeping: self)
        // A key does not stay on screen once the lock has closed, or others are looking.
        ui.model.observe([.accounts, .sharing], for: self) { [unowned self] in
            if !ui.model.isKeyringOpen || ui.model.isShared { sheet.close() }
        }
    }

    private func go(by step: Int) {
        let next = index + step
        guard transfer.parts.indices.contains(next) else { return }
        ui.perform(over: sheet) { [transfer] in
            try transfer.qrCode(at: next, from: $0.open(quietly: true))
        } then: { [self] result in
            do { _ = show(try result.get(), at: next) } catch { ui.report("Cannot Show the QR Code", error) }
        }
    }

    /// Returns false if a share has begun, or the lock closed, while the code was on its way here.
    private func show(_ matrix: QRMatrix, at index: Int) -> Bool {
        guard ui.model.vault?.allows(.code) == true else { return false }
        self.index = index
        let part = transfer.parts[index]
        let code = Drawing(side: 340) { $0.grid(cells: matrix.side, isFilled: matrix.isDark) }
        let numbers: Message.Values = ["number": index + 1, "total": transfer.parts.count]
        picture.show(code.styled("qr").named(Message("QR code {number} of {total}", numbers)))
        instruction.text =
            (part.isTransfer ? PhoneTransfer.instruction : PhoneTransfer.singleInstruction)
        let amount = Message("{count} account", plural: "{count} accounts", ["count": part.accounts.count])
        let contents = part.isTransfer ? amount : part.accounts[0].label
        place.text =
            Message("Code {number} of {total}: {contents}", numbers).with(["contents": .message(contents)])
        back.isSensitive = index > 0
        let button =
            index + 1 < transfer.parts.count
            ? Button("_Next") { [weak self] in self?.go(by: 1) }
            : Button("My Phone _Has Them") { [weak self] in self?.finish() }
        onward.show(button.styled("suggested-action"))
        button.focus()
        return true
    }

    private func finish() {
        sheet.close()
        do { try ui.model.context.recordSentToPhone(transfer.accounts) } catch { ui.model.warn(error) }
    }
}
