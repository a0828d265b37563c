import Backups
import Context
import Formats
import Import
import Platform
import Support
import Toolkit

/// Backups and exports, and the banners for lost accounts and for backups that fail.
@MainActor
final class BackupActions {
    private let context: WindowContext
    private let restore: @MainActor (_ backup: String) -> Void
    private lazy var lossBanner = Banner(Button("_Restore…") { [unowned self] in offerRestoring() })
    private lazy var troubleBanner = Banner()
    private var watches: [FileWatch] = []
    private let offerMarker = Paths.state + "/backup-offered"

    init(_ context: WindowContext, restore: @escaping @MainActor (_ backup: String) -> Void) {
        self.context = context
        self.restore = restore
        context.notices.show(Line.down(lossBanner.widget, troubleBanner.widget))
        watches = Errand.allCases.map {
            FileWatch(path: safety.fault(with: $0).path) { [unowned self] in update() }
        }
        context.model.observe([.accounts, .config]) { [unowned self] in update() }
    }

    var menu: [MenuItem] {
        [MenuItem("_Backups…", action: showBackups), MenuItem("_Export…", action: export)]
    }

    private var safety: Safety { Safety(context.model.config) }
    private var lostCount: Int { context.model.keyring.value?.lost ?? 0 }

    private func update() {
        lossBanner.show(lostCount > 0 ? safety.loss(of: lostCount).sentences : nil)
        do {
            troubleBanner.show(try safety.faults().first?.sentences)
        } catch {
            troubleBanner.show(error.sentences)
        }
        offerBackupsOnce()
    }

    private func offerBackupsOnce() {
        let model = context.model
        guard !model.accounts.isEmpty, model.configFault == nil, safety.folder == nil,
            !Files.exists(offerMarker)
        else { return }
        // If the marker cannot be written, the offer would come again and again.
        guard (try? Files.writeAtomically([], to: offerMarker)) != nil else { return }
        context.toasts.show("Your accounts have no backup", button: ("Set Up", showBackups))
    }

    private func showBackups() {
        do {
            guard let summary = try safety.backupSummary(in: .system()) else {
                return Alert(
                    "No Backups Yet",
                    "Choose a folder and a password, and every change is followed by an encrypted backup. A folder that is synced to somewhere else is best.",
                    over: context.window, dismiss: "_Later"
                ).offering("_Set Up…", isDefault: true, action: turnOn).present()
            }
            if let fault = try safety.fault(with: .backup).read(), fault.remedy == .setUpBackups {
                return Alert(
                    "Backups Have Stopped", fault.message.sentence, over: context.window, dismiss: "_Later"
                )
                .offering("_Set Up Again…", isDefault: true, action: turnOn).present()
            }
            Alert("Backups Are On", Failure(summary).sentences, over: context.window, dismiss: "_Close")
                .alternative("C_hange…", action: turnOn)
                .offering("_Back Up Now") { [self] in backUp { try $0.run(force: true) } }.present()
        } catch {
            context.report("Cannot Read the Last Backup's Record", error)
        }
    }

    private func turnOn() {
        NewPasswordSheet(
            "Backups", explanation: "The password is not stored, so keep it safe. The folder comes next.",
            over: context.window
        ) { [self] password in
            context.window.chooseFolder(title: "Choose a Folder for Backups") { [self] folder in
                backUp { try $0.turnOn(folder: folder, password: password) }
            }
        }
    }

    private func backUp(_ job: @escaping @Sendable (AutomaticBackup) throws -> AutomaticBackup.Made?) {
        context.change(failing: "No Backup Was Made") {
            try job(AutomaticBackup($0))
        } then: { [context] made in
            if let fault = made?.faults.first {
                return context.report("The Backup Is Not Whole", fault)
            }
            context.toasts.show(
                made.map { "Backed up \($0.accounts.counted("account"))" } ?? "Nothing to back up yet")
        }
    }

    private func export() {
        NewPasswordSheet(
            "Export",
            explanation: "The file is an encrypted Aegis vault, which most authenticators can open.",
            over: context.window
        ) { [self] password in
            context.window.chooseNewFile(title: "Export the Accounts", name: "checkem-export.json") {
                [self] in export(to: $0, password: password)
            }
        }
    }

    private func export(to path: String, password: String) {
        let format = Export.aegis(password: password)
        context.change(failing: "Cannot Export") { vault in
            let export = try AccountExport(
                of: vault.accounts(), catches: vault.collection(), replacesFile: Files.exists(path))
            try Files.writePrivately(export.bytes(as: format), to: path, replacing: true)
            return export
        } then: { [context] export in
            if let doubt = export.fault ?? export.warnings(as: format).first {
                return context.report("Check the Export", doubt)
            }
            context.toasts.show("Exported \(export.accounts.count.counted("account"))")
        }
    }

    private func offerRestoring() {
        var alert = Alert(
            "Accounts Are Missing", safety.loss(of: lostCount).sentences, over: context.window,
            dismiss: "_Later"
        ).alternative("_Forget Them") { [context] in
            context.change(failing: "Cannot Forget Them") { try $0.forgetLostAccounts() }
        }
        if let backup = safety.backupToRestore {
            alert = alert.offering("_Restore", isDefault: true) { [restore] in restore(backup) }
        }
        alert.present()
    }
}
