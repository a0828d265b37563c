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
    private let restore: @MainActor (_ backup: String) -> Void
    private lazy var lossBanner = Banner(Button("_Restore…") { [unowned self] in offerRestoring() })
    private lazy var failureBanner = Banner()
    private var watches: [FileWatch] = []
    private var offerMarker: String { ui.model.locations.backupOffered }

    init(_ ui: WindowContext, restore: @escaping @MainActor (_ backup: String) -> Void) {
        self.ui = ui
        self.restore = restore
        ui.notices.show(Line.down(lossBanner.widget, failureBanner.widget))
        watches = status.files.map {
            FileWatch(path: $0) { [unowned self] in update() }
        }
        ui.model.observe([.accounts, .config]) { [unowned self] in update() }
    }

    var menu: [MenuItem] {
        [MenuItem("_Backups…", action: showBackups), MenuItem("_Export…", action: export)]
    }

    private var status: BackupStatus { ui.model.backupStatus }
    private var lostCount: Int { ui.model.keyring.value?.lost ?? 0 }

    private func update() {
        lossBanner.show(lostCount > 0 ? status.loss(of: lostCount).sentences : nil)
        failureBanner.show(status.failures.first?.sentences)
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

    private func showBackups() {
        do {
            guard let summary = try status.backupSummary(in: .system()) else {
                return Alert(
                    "No Backups Yet",
                    "Choose a folder and a password, and every change is followed by an encrypted backup. A folder that is synced to somewhere else is best.",
                    over: ui.window, dismiss: "_Later"
                ).offering("_Set Up…", isDefault: true, action: turnOn).present()
            }
            if let fault = status.failure(of: .backup)?.failure, fault.remedy == .setUpBackups {
                return Alert(
                    "Backups Have Stopped", fault.message.sentence, over: ui.window, dismiss: "_Later"
                )
                .offering("_Set Up Again…", isDefault: true, action: turnOn).present()
            }
            Alert("Backups Are On", Failure(summary).sentences, over: ui.window, dismiss: "_Close")
                .alternative("C_hange…", action: turnOn)
                .offering("_Back Up Now") { [self] in backUp { try $0.run() } }.present()
        } catch {
            ui.report("Cannot Read the Last Backup's Record", error)
        }
    }

    private func turnOn() {
        NewPasswordSheet(
            "Backups", explanation: "The password is not stored, so keep it safe. The folder comes next.",
            over: ui.window
        ) { [self] password in
            ui.window.chooseFolder(title: "Choose a Folder for Backups") { [self] folder in
                backUp { try $0.turnOn(folder: folder, password: password) }
            }
        }
    }

    private func backUp(_ job: @escaping @Sendable (AutomaticBackup) throws -> AutomaticBackup.Made?) {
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

    private func export() {
        NewPasswordSheet(
            "Export",
            explanation: "The file is an encrypted Aegis vault, which most authenticators can open.",
            over: ui.window
        ) { [self] password in
            ui.window.chooseNewFile(title: "Export the Accounts", name: "checkem-export.json") {
                [self] in export(to: $0, password: password)
            }
        }
    }

    private func export(to path: String, password: String) {
        let format = Export.aegis(password: password)
        ui.change(failing: "Cannot Export") { context in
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

    private func offerRestoring() {
        var alert = Alert(
            "Accounts Are Missing", status.loss(of: lostCount).sentences, over: ui.window,
            dismiss: "_Later"
        ).alternative("_Forget Them") { [ui] in
            ui.change(failing: "Cannot Forget Them") { try $0.vault.forgetLostAccounts() }
        }
        if let backup = status.backupToRestore {
            alert = alert.offering("_Restore", isDefault: true) { [restore] in restore(backup) }
        }
        alert.present()
    }
}
