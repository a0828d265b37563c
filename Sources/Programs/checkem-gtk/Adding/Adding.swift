import Access
import Formats
import Glibc
import Helpers
import Import
import Names
import Platform
import Support
import Toolkit

/// The window's ways to add accounts. The user sees what each has found before anything is stored.
@MainActor
final class Adding {
    /// Called with the first account of each addition.
    var added: @MainActor (AccountInfo) -> Void = { _ in }
    private let ui: WindowContext

    init(_ ui: WindowContext) { self.ui = ui }

    var menu: [[MenuItem]] {
        [
            [
                MenuItem("_Enter a Key or Link…", keys: "<Control>n", action: enterKey),
                MenuItem("_Paste", keys: "<Control>v", action: paste),
                MenuItem("_Open a Picture or Backup…", keys: "<Control>o", action: chooseFiles),
            ],
            [
                MenuItem("Scan the _Screen", keys: "<Control><Shift>s", action: scanScreen),
                MenuItem("Scan with the _Camera…", action: scanCamera),
            ],
        ]
    }

    func enterKey() { askForKey(typed: "") }

    func chooseFiles() {
        ui.window.chooseFiles(title: "Open a Picture or Backup") { self.take(.files($0)) }
    }

    func take(_ transfer: Transfer) { take(transfer, pasted: nil) }

    /// `pasted` is what the clipboard held, to be taken off it once the accounts are stored.
    private func take(_ transfer: Transfer, pasted: [UInt8]?) {
        switch transfer {
        case .text(let text):
            ui.work(failing: "No Account Found") {
                try AddedText(pasted: text)
            } then: { [self] in
                switch $0 {
                case .bareKey(let key): askForKey(typed: key)
                case .links(let imported): review(Findings(imported), pasted: pasted)
                }
            }
        case .picture(let png): find(pasted: pasted) { try ImportedAccounts(picture: png) }
        case .files(let paths): open(files: paths)
        }
    }

    private func open(files paths: [String]) {
        FileImport(paths, ui) { [self] findings, wasCancelled in
            guard paths.count == 1, let only = findings.unread.first else { return review(findings) }
            if !wasCancelled {
                ui.report(Message("Cannot Open {file}", ["file": only.source]), only.failure)
            }
        }.start()
    }

    private func find(
        pasted: [UInt8]? = nil,
        _ read: @escaping @Sendable () throws -> ImportedAccounts
    ) {
        ui.work(failing: "No Account Found", read) { [self] imported in
            review(Findings(imported), pasted: pasted)
        }
    }

    private func askForKey(typed: String) {
        KeySheet(key: typed, ui) { [self] findings, key in
            // The key was probably pasted, so it is taken off the clipboard too.
            let pasted = Array(key.utf8)
            guard findings.accounts.count == 1, findings.isComplete else {
                return review(findings, pasted: pasted)
            }
            storing.store(findings, pasted: pasted)
        }.present()
    }

    private func paste() {
        DisplayClipboard(of: ui.window).read { [self] result in
            switch result {
            case .success(.text(let text)): take(.text(text), pasted: Array(text.utf8))
            case .success(.picture(let png)):
                // GTK has re-encoded the picture, so the original is read for clearing the clipboard. If that fails,
                // clearing reports it.
                inBackground {
                    try Clipboard.paste()
                } then: { [self] in
                    take(.picture(png), pasted: (try? $0.get()) ?? png)
                }
            case .success(let files): take(files)
            case .failure(let error): ui.report("Nothing to Paste", error)
            }
        }
    }

    func scanScreen() {
        let window = ui.window
        // The menu, and later the window, need a moment to fade.
        let fadingMicroseconds: UInt32 = 700_000
        inBackground {
            usleep(fadingMicroseconds)
            return try ImportedAccounts.onScreen {
                MainLoop.post { window.isVisible = false }
                usleep(fadingMicroseconds)
            }
        } then: { [self] result in
            window.present()
            review(result, failing: "No Account Found on the Screen")
        }
    }

    func scanCamera() {
        CameraSheet(over: ui.window).scan { [self] in review($0, failing: "Nothing Scanned") }
    }

    private func review(_ scan: Result<ImportedAccounts, any Error>, failing heading: Message) {
        do { review(Findings(try scan.get())) } catch { ui.report(heading, error) }
    }

    private func review(_ findings: Findings, pasted: [UInt8]? = nil) {
        // A scan can end after the lock has closed. What it has found is not shown until that opens.
        guard ui.model.lock != .closed else {
            return ui.askForLockPassword { [self] in if $0 { review(findings, pasted: pasted) } }
        }
        PINSheet.complete(findings, over: ui.window) { [self] in
            offer($0, pasted: pasted)
        }
    }

    private func offer(_ findings: Findings, pasted: [UInt8]?) {
        do {
            let vault = ui.model.vault
            let preview = try AddReport(previewing: findings, in: vault)
            let extras = try vault.map {
                try findings.restoresExtras(for: preview.duplicates, beside: ui.model.catches, in: $0)
            }
            ReviewAlert(report: preview, restoresExtras: extras == true)
                .present(over: ui.window) { [self] in storing.store($0, pasted: pasted) }
        } catch {
            ui.report("Nothing Can Be Added", error)
        }
    }

    private var storing: Storing { Storing(ui: ui, reveal: added) }
}
