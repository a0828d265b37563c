import Access
import Config
import Helpers
import Names
import OpenVault
import Platform
import Support
import Toolkit

/// Renaming, removing and showing one account.
@MainActor
final class AccountActions {
    private let ui: WindowContext
    private weak var qrSheet: Sheet?
    private weak var details: DetailsSheet?

    init(_ ui: WindowContext) {
        self.ui = ui
        // A key or a note does not stay on screen once the keyring has locked, or others are looking.
        ui.model.observe([.accounts, .sharing]) { [unowned self] in
            guard !ui.model.isKeyringOpen || ui.model.isShared else { return }
            qrSheet?.close()
            // Behind a closed lock the whole sheet is hidden, and comes back if anything was changed in it.
            if ui.model.lock == .closed { details?.closeIfUnchanged() }
            if ui.model.lock != .closed || ui.model.isShared { details?.hideNote() }
            details?.hideEarlierNotes()
        }
    }

    func rename(_ account: AccountInfo) {
        let issuer = EntryRow("Issuer", text: account.issuer)
        let name = EntryRow("Name", text: account.name)
        let sheet = Sheet(
            "Rename Account", over: ui.window, content: RowList([issuer, name]).styled("form"))
        let save: MainLoop.Handler = { [ui, weak sheet] in
            ui.change(failing: "Cannot Rename the Account") { [issuer = issuer.text, name = name.text] in
                var edit = AccountEdit()
                edit.issuer = issuer
                edit.name = name
                try $0.edit(account, edit)
            }
            sheet?.close()
        }
        let button = sheet.confirm(with: "_Save", action: save)
        for row in [issuer, name] { row.onEnter { [weak button] in button?.press() } }
        sheet.present(keeping: button)
        issuer.focus()
    }

    func showDetails(_ account: AccountInfo) {
        let sheet = DetailsSheet(account, ui)
        sheet.present()
        details = sheet
    }

    func toggleFavourite(_ account: AccountInfo) {
        ui.change(failing: "Cannot Change the Account") { context in
            var edit = AccountEdit()
            edit.isFavourite = !account.isFavourite
            try context.edit(account, edit)
        }
    }

    func settle(_ account: AccountInfo, usingPhonesKey: Bool) {
        ui.change(failing: "Cannot Change the Account") {
            try $0.settle(account, usingPhonesKey: usingPhonesKey)
        } then: { [ui] in
            ui.toasts.show("The other key is among the removed")
        }
    }

    func remove(_ account: AccountInfo) {
        ui.change(failing: "Cannot Remove the Account") {
            try $0.remove(account)
        } then: { [self] account in
            let dismiss = ui.toasts.show(
                Message("Removed {account}", ["account": account.label]),
                button: ("_Undo", { [self] in restore(account) }))
            ui.model.session?.removals.append((account, Subscription { MainLoop.post(dismiss) }))
        }
    }

    /// Restores the last removed account. Returns false if there is nothing to undo.
    func undoRemoval() -> Bool {
        guard let last = ui.model.session?.removals.last else { return false }
        restore(last.account)
        return true
    }

    private func restore(_ account: AccountInfo) {
        guard let index = ui.model.session?.removals.lastIndex(where: { $0.account == account }) else {
            return
        }
        ui.model.session?.removals.remove(at: index)
        ui.change(failing: "Cannot Restore the Account") { try $0.restore(account) }
    }

    /// Mutes an account by its id, so that its namesakes are not muted too.
    func mute(_ account: AccountInfo) {
        guard !ui.model.config.notify.mutes(account) else {
            ui.toasts.show(
                "Already muted", button: ("_Settings", { [ui] in ui.go(to: .gets) }))
            return
        }
        ui.changeNotify { $0.mute.append(account.id) }
        ui.toasts.show(
            Message("Muted {account}", ["account": account.label]),
            button: (
                "_Undo", { [ui] in ui.changeNotify { $0.mute.removeAll { $0 == account.id } } }
            ))
    }

    func showQR(_ account: AccountInfo) {
        guard ui.model.hidesCodes else { return drawQR(account) }
        Alert(
            "Show the QR Code?",
            Message(
                "It holds the key of {account}. Anyone who sees your screen can copy it.",
                ["account": account.label]),
            over: ui.window, dismiss: "_Cancel"
        ).offering("_Show") { [self] in drawQR(account) }.present()
    }

    private func drawQR(_ account: AccountInfo) {
        ui.change(failing: "Cannot Show the QR Code") {
            try $0.open(quietly: true).qrCode(of: account)
        } then: { [self] matrix in
            // A share may have begun, or the lock closed, while the code was on its way here.
            guard ui.model.vault?.allows(.code) == true else { return }
            let code = Drawing(side: 300) { $0.grid(cells: matrix.side, isFilled: matrix.isDark) }
            let warning: Message = "Whoever scans this can make your codes."
            let content = Line.down(
                spacing: 12,
                Label(warning, .wrap, centred: true).limited(toCharacters: 30).styled("dim-label"),
                code.styled("qr").named(Message("QR code of {account}", ["account": account.label])),
                Label(account.label, .wrap, centred: true).limited(toCharacters: 30).styled("heading"))
            let sheet = Sheet(
                "QR Code", over: ui.window, content: Scroller(content.styled("column"), fitting: 600))
            sheet.present()
            qrSheet = sheet
        }
    }
}
