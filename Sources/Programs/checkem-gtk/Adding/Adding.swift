import Backups
import Glibc
import ImportExport
import OTP
import Platform
import Support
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
        case .text(let text) where text.looksLikeBareKey: askForKey(typed: text.trimmed)
        case .text(let text): find { try Backup(text: text) }
        case .picture(let png): find { try Backup(picture: png) }
        case .files(let paths): FileImport(paths, context, finished: review).readNext()
        }
    }

    func open(link: String) { find(wasAskedFor: false) { try Backup(text: link) } }

    private func find(
        failing heading: String = "No Account Found", wasAskedFor: Bool = true,
        _ read: @escaping @Sendable () throws -> Backup
    ) {
        context.work(failing: heading, read) { [self] backup in
            var findings = Findings(backup)
            findings.wasAskedFor = wasAskedFor
            review(findings)
        }
    }

    private func askForKey(typed: String) {
        KeySheet(key: typed, over: context.window) { [self] findings in
            guard findings.accounts.count == 1, findings.losses.isEmpty else { return review(findings) }
            store(findings.accounts, afterword: nil)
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

    private func review(_ findings: Findings) {
        findings.alert(over: context.window, known: context.model.accounts) { [self] in
            store(findings.accounts, afterword: findings.afterword)
        }.present()
    }

    private func store(_ accounts: [Account], afterword: String?) {
        let sheet =
            accounts.count < 10
            ? nil
            : WaitingSheet(
                "Adding Accounts", "Saving to the keyring…", icon: "dialog-password-symbolic",
                over: context.window)
        context.model.change { vault in
            try vault.add(accounts) { done in MainLoop.post { sheet?.show(done: done, of: accounts.count) } }
        } then: { [self] result in
            sheet?.close()
            do { tell(try result.get(), of: accounts, afterword: afterword) } catch {
                context.report("Nothing Was Added", error)
            }
        }
    }

    private func tell(_ results: [Vault.Addition], of accounts: [Account], afterword: String?) {
        var new = [Account]()
        var twins = [Account]()
        var failures = [Failure]()
        for (result, account) in zip(results, accounts) {
            switch result {
            case .added(let stored): new.append(stored)
            case .duplicate(let twin): twins.append(twin)
            case .failed(let failure): failures.append(failure.at(account.title))
            }
        }
        (new + twins).first.map(added)
        func subject(_ list: [Account]) -> String {
            list.count == 1 ? list[0].title : list.count.counted("account")
        }
        let parts = [
            new.isEmpty ? nil : "Added \(subject(new))",
            twins.isEmpty ? nil : "Already here: \(subject(twins))",
        ]
        let summary = parts.compactMap { $0 }.joined(separator: ". ")
        if let first = failures.first {
            let body = (summary.isEmpty ? "" : "\(summary). ") + first.sentences + " It is safe to try again."
            Alert(
                "\(failures.count.counted("Account")) Not Added", body, over: context.window,
                dismiss: "_Close"
            ).present()
        } else if let afterword {
            Alert("Imported", "\(summary). \(afterword)", over: context.window, dismiss: "_Close").present()
        } else {
            context.toasts.show(summary)
        }
    }
}
