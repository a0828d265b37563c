import Backups
import Context
import Formats
import Platform
import Support
import Toolkit

/// Backups and exports, and the banners for lost accounts and for backups that fail.
@MainActor
final class BackupActions {
    private let ui: WindowContext
    private lazy var lossBanner = Banner(
        Button("_Forget…") { [unowned self] in forgetLost() },
        Button("_Recover…") { [unowned self] in recover() }.styled("suggested-action"))
    private lazy var failureBanner = Banner()
    private var watches: [FileWatch] = []
    private var offerMarker: String { ui.model.locations.backupOffered }

    init(_ ui: WindowContext) {
        self.ui = ui
        ui.notices.show(Line.down(lossBanner.widget, failureBanner.widget))
        watches = status.files.map {
            FileWatch(path: $0) { [unowned self] in update() }
        }
        ui.model.observe([.accounts, .config]) { [unowned self] in update() }
    }

    var menu: [MenuItem] {
        [
            MenuItem("_Backups…", action: showBackups), MenuItem("_Recover…", action: recover),
            MenuItem("_Export…", action: export),
        ]
    }

    private var status: BackupStatus { ui.model.backupStatus }
    private var lostCount: Int { ui.model.keyring.value?.lost ?? 0 }

    private func update() {
        lossBanner.show(lostCount > 0 ? status.loss(of: lostCount).message.sentence : nil)
        failureBanner.show(status.failures.worthTelling(lost: lostCount).first?.sentences)
        offerBackupsOnce()
    }

    private func offerBackupsOnce() {
        let model = ui.model
        guard !model.accounts.isEmpty, !model.loadedConfig.unread.contains(.backup), status.folder == nil,
            !Files.exists(offerMarker)
        else { return }
        // If the marker cannot be written, the offer would come again and again.
        guard (try? Files.save([], to: offerMarker)) != nil else { return }
        ui.toasts.show("Your accounts have no backup", button: ("Set Up", showBackups))
    }

    private func showBackups() { BackupsSheet(ui, actions: self).present() }

    /// Asks for the folder only if it is not known.
    func recover() {
        if let folder = status.folder, Files.isDirectory(folder) { return RecoveryFlow(ui).start(in: folder) }
        ui.window.chooseFolder(title: "Choose the Folder of Your Backups") { [ui] in
            RecoveryFlow(ui).start(in: $0)
        }
    }

    func verify() {
        PasswordSheet.ask("Check the Password", "Type the password of your backups.", button: "C_heck", ui) {
            password, context in
            try Verification(password: password, in: context)
        } then: { [ui] proof in
            if let gap = proof.gap { return ui.report("The Password Is Right", gap) }
            ui.toasts.show("The password is right, and the backup is whole")
        }
    }

    private func forgetLost() {
        Alert(
            "Forget the Missing Accounts?", "Only the warning goes. Your backups stay as they are.",
            over: ui.window, dismiss: "_Cancel"
        )
        .offering("_Forget") { [ui] in
            ui.change(failing: "Cannot Forget Them") { try $0.vault.forgetLostAccounts() }
        }.present()
    }

    func turnOn() {
        NewPasswordSheet(
            "Backups", explanation: "The password is not stored, so keep it safe. The folder comes next.",
            over: ui.window
        ) {
        } chosen: { [self] password in
            ui.window.chooseFolder(title: "Choose a Folder for Backups") { [self] folder in
                backUp { try $0.turnOn(folder: folder, password: password) }
            }
        }
    }

    func backUp(_ job: @escaping @Sendable (AutomaticBackup) throws -> AutomaticBackup.Made?) {
        ui.change(failing: "No Backup Was Made") {
            try job(AutomaticBackup($0))
        } then: { [ui] made in
            if let fault = made?.faults.first {
                return ui.report("The Backup Is Not Whole", fault)
            }
            ui.toasts.show(
                made.map { "Backed up \($0.accounts.counted("account"))" } ?? "Nothing to back up yet")
        }
    }

    private func export() { ui.withPassword { self.askForExport() } }

    private func askForExport() {
        NewPasswordSheet(
            "Export",
            explanation: "The file is an encrypted Aegis vault, which most authenticators can open.",
            over: ui.window
        ) {
        } chosen: { [self] password in
            ui.window.chooseNewFile(title: "Export the Accounts", name: "checkem-export.json") {
                [self] in export(to: $0, password: password)
            }
        }
    }

    private func export(to path: String, password: String) {
        let format = Export.aegis(password: password)
        ui.change(failing: "Cannot Export") { context in
            try context.vault.lock.requirePassword()
            let export = try AccountExport(
                of: context.vault.accounts(), catches: context.vault.collection(),
                replacesFile: Files.exists(path))
            try Files.writePrivately(
                export.bytes(as: format, pictures: context.pictures), to: path, replacing: true)
            return export
        } then: { [ui] export in
            if let warning = export.fault ?? export.warnings(as: format).first {
                return ui.report("Check the Export", warning)
            }
            ui.toasts.show("Exported \(export.accounts.count.counted("account"))")
        }
    }

}
