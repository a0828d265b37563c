import Backups
import Context
import Formats
import Merging
import Names
import PhoneSync
import Platform
import Support
import Toolkit
import Wording

// Following a phone's backups.
extension WindowContext {
    func showPhone() {
        let status = model.backupStatus
        let content = Line.down(spacing: 18).styled("column")
        let sheet = Sheet("Your Phone", over: window, content: content)
        let follow = sheet.leaving(for: followPhone)
        if status.followedFolders.isEmpty {
            let steps: [(Message, Message)] = [
                (
                    "Back up on the phone",
                    "In Aegis, Ente Auth or Stratum, turn on automatic backups, with a password."
                ),
                ("Sync that folder", "Syncthing or Nextcloud can bring it to this computer."),
                (
                    "Choose it here",
                    "Each change on the phone then arrives by itself. Nothing is written back."
                ),
            ]
            content.append(
                RowList(
                    steps.enumerated().map {
                        ActionRow(
                            $1.0, subtitle: $1.1,
                            start: Label(.verbatim(String($0 + 1))).styled("heading", "accent"))
                    }))
            content.append(pill("Choose the _Folder…", action: follow).styled("suggested-action"))
        } else {
            let last =
                status.lastPhoneBackup.map { LocalCalendar.system().spoken($0).capitalised } ?? "None yet"
            let folders = status.followedFolders.map { folder in
                buttonRow(
                    "Following", .verbatim(Paths.abbreviated(folder)), button: "_Stop",
                    action: sheet.leaving { [self] in stopFollowing(folder) })
            }
            content.append(
                RowList(
                    [
                        buttonRow(
                            "Its Last Backup", last, button: "_Catch Up",
                            action: sheet.leaving(for: catchUpWithPhone))
                    ] + folders))
            content.append(pill("_Follow Another…", action: follow))
        }
        if !model.accounts.isEmpty {
            content.append(
                Button("Send Accounts to the _Phone…", action: sheet.leaving(for: sendToPhone))
                    .styled("flat").aligned(x: .center))
        }
        sheet.present()
    }

    func followPhone() {
        window.chooseFolder(title: "Choose the Folder of Your Phone’s Backups") { [self] in follow(folder: $0)
        }
    }

    /// Checks the folder before it asks for the password.
    func follow(folder: String) {
        perform {
            try Following($0).check(folder: folder)
        } then: { [self] result in
            guard case .failure(let error) = result else { return askForPassword(ofPhoneIn: folder) }
            if !(error is Cancelled) { wrongFolderAlert(error, chooseAgain: followPhone).present() }
        }
    }

    private func askForPassword(ofPhoneIn folder: String) {
        PasswordSheet.ask("Follow Your Phone", "Type the password of its backups.", button: "C_ontinue", self)
        {
            try Following($1).preview(folder: folder, password: $0)
        } then: { [self] preview in
            _ = FollowSheet(preview, self) { [self] chosen in
                change(
                    failing: "Cannot Follow the Phone",
                    waiting: ("Follow Your Phone", "Saving to the keyring…")
                ) {
                    try Following($0).start(chosen, progress: $1)
                } then: { [self] in
                    tell(of: $0)
                }
            }
        }
    }

    func catchUpWithPhone() {
        change(failing: "Cannot Catch Up") {
            try Following($0).catchUp()
        } then: { [self] in
            tell(of: $0)
        }
    }

    private func stopFollowing(_ folder: String) {
        change(failing: "Cannot Stop Following") {
            try Following($0).stop(folder: folder)
        } then: { [toasts] _ in
            toasts.show("No longer following. The accounts stay")
        }
    }

    private func tell(of outcome: Following.Outcome) {
        guard outcome.held.isEmpty else { return ask(about: outcome.held) }
        if let failure = outcome.failures.first { return report("Out of Step with Your Phone", failure) }
        let doubts =
            outcome.skipped.prefix(5).map {
                Message("Left out {place}: {reason}", ["place": $0.location, "reason": $0.failure.statement])
            }
            + [outcome.news.gapSentence(naming: 3)].present
        if !doubts.isEmpty && !model.isWatched {
            let alert = Alert(
                "From Your Phone", doubts.map(\.sentence).paragraphs, over: window,
                dismiss: "_Close")
            closeWhenShared(alert)
            return alert.present()
        }
        toasts.show(
            outcome.news.isEmpty
                ? "Nothing new from your phone"
                : Message("From your phone: {amounts}", ["amounts": outcome.news.amounts.list]))
    }

    private func ask(about held: [AccountInfo]) {
        func answer(removing: Bool) {
            change(failing: "Cannot Catch Up") {
                try Following($0).answer(about: held, removing: removing)
            } then: { [self] in
                tell(of: $0)
            }
        }
        let list = RowList(held.prefix(model.isWatched ? 0 : 200).map { ActionRow($0.label) }).styled(
            "findings")
        let alert = Alert(
            Message(
                "Remove {count} Account Here Too?", plural: "Remove {count} Accounts Here Too?",
                ["count": held.count]),
            "They are gone from your phone. Removed accounts can be restored.", over: window,
            extra: Scroller(list, fitting: 240), dismiss: "_Later"
        )
        .alternative("_Keep") { answer(removing: false) }.offering("_Remove") { answer(removing: true) }
        if !model.isWatched { closeWhenShared(alert) }
        alert.present()
    }
}
