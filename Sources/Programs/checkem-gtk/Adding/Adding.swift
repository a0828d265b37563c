import Backups
import Glibc
import ImportExport
import OTP
import Platform
import Toolkit
import Vault

/// Every way in. Each gives a `Backup`, which the user sees before anything is stored.
@MainActor
final class Adding {
    /// Told of the first account of each addition.
    var added: @MainActor (Account) -> Void = { _ in }
    private let context: WindowContext

    init(_ context: WindowContext) { self.context = context }

    var menu: [[MenuItem]] {
        [
            [
                MenuItem("_Enter a Key or Link…", keys: "<Control>n", action: enterKey),
                MenuItem("_Paste", keys: "<Control>v", action: paste),
                MenuItem("_Open a Picture or Backup…", keys: "<Control>o", action: chooseFiles),
            ],
            [
                MenuItem("Scan the _Screen", action: scanScreen),
                MenuItem("Scan with the _Camera…", action: scanCamera),
            ],
        ]
    }

    func enterKey() { askForKey(typed: "") }

    func chooseFiles() {
        context.window.chooseFiles(title: "Open a Picture or Backup") { self.take(.files($0)) }
    }

    func take(_ transfer: Transfer) {
        switch transfer {
        case .text(let text):
            context.work(failing: "No Account Found") {
                try AddedText(pasted: text)
            } then: { [self] in
                switch $0 {
                case .bareKey(let key): askForKey(typed: key)
                case .links(let backup): review(Findings(backup))
                }
            }
        case .picture(let png): find { try Backup(picture: png) }
        case .files(let paths): open(files: paths)
        }
    }

    func open(link: String) { find(wasAskedFor: false) { try Backup(text: link) } }

    private func open(files paths: [String]) {
        FileImport(paths, context) { [self] findings in
            guard paths.count == 1, let only = findings.unread.first else { return review(findings) }
            if only.failure != .passwordCancelled {
                context.report("Cannot Open \(only.source)", only.failure)
            }
        }.start()
    }

    private func find(
        failing heading: String = "No Account Found", wasAskedFor: Bool = true,
        _ read: @escaping @Sendable () throws -> Backup
    ) {
        context.work(failing: heading, read) { [self] backup in
            review(Findings(backup), wasAskedFor: wasAskedFor)
        }
    }

    private func askForKey(typed: String) {
        KeySheet(key: typed, over: context.window) { [self] findings in
            guard findings.accounts.count == 1, findings.isComplete else { return review(findings) }
            storing.store(findings)
        }.present()
    }

    private func paste() {
        DisplayClipboard(of: context.window).read { [self] result in
            do { take(try result.get()) } catch { context.report("Nothing to Paste", error) }
        }
    }

    private func scanScreen() {
        // The menu needs a moment to get out of the picture.
        find(failing: "No Account Found on the Screen") {
            usleep(300_000)
            return try Backup.onScreen()
        }
    }

    private func scanCamera() {
        let sheet = WaitingSheet(
            "Scan with the Camera", "Hold the QR code up to the camera.", icon: "camera-web-symbolic",
            over: context.window)
        inBackground {
            try Backup.fromCamera { found in
                if let gap = found?.missingParts.first {
                    MainLoop.post { sheet.show("\(gap). Show the next one.") }
                }
                return !sheet.cancellation.isRequested
            }
        } then: { [self] result in
            let wasCancelled = sheet.cancellation.isRequested
            sheet.close()
            switch result {
            case .success(let backup): review(Findings(backup))
            case .failure where wasCancelled: break
            case .failure(let error): context.report("Nothing Scanned", error)
            }
        }
    }

    private func review(_ findings: Findings, wasAskedFor: Bool = true) {
        do {
            let preview = try Vault.preview(adding: findings.accounts, to: context.model.accounts)
            ReviewAlert(findings: findings, preview: preview, wasAskedFor: wasAskedFor)
                .present(over: context.window) { [self] in storing.store(findings) }
        } catch {
            context.report("Nothing Can Be Added", error)
        }
    }

    private var storing: Storing { Storing(context: context, reveal: added) }
}
