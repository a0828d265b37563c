import Accounts
import Icons
import Import
import Platform
import Sealing
import Support
import Toolkit
import Vault

/// Shows and changes one account's details. Only what the user has touched is saved.
@MainActor
final class DetailsSheet {
    private let ui: WindowContext
    private let account: Account
    private let alias: EntryRow
    private let groups: EntryRow
    private let counter: EntryRow
    private let favourite = Switch(name: "Favourite") { _ in }
    private let iconRow: ActionRow
    private let iconButtons = Line.across(spacing: 6)
    private let key = EntryRow("New Key or otpauth Link", isSecret: true)
    private let keyNote = Label("The old one stays among the removed.", .wrap).limited(toCharacters: 30)
    private let noteSlot = Slot()
    private let complaint = Label("", .wrap).limited(toCharacters: 30).styled("error")
    private let sheet: Sheet
    private var button: Button?
    /// Nil until the user asks to see the note, which may hold recovery codes.
    private var note: TextArea?
    /// The lock's, which is gone from everywhere else by the time that a draft needs it.
    private let draftKey: SealingKey?
    private var icon: AccountEdit.IconChange?

    private var groupsText: String { account.details.groups.joined(separator: ", ") }

    init(_ account: Account, _ ui: WindowContext) {
        self.ui = ui
        self.account = account
        draftKey = ui.model.context.keyStore.key
        alias = EntryRow("Alias", text: account.details.alias)
        groups = EntryRow("Groups, with commas between", text: account.details.groups.joined(separator: ", "))
        counter = EntryRow("Counter of the Next Code", text: "\(account.counter)")
        counter.isVisible = account.credential.scheme == .hotp
        favourite.isOn = account.details.isFavourite
        iconRow = ActionRow("Icon", end: iconButtons)
        let added = account.details.added.map { "Added \(LocalCalendar.system().spoken($0))" }
        let facts = [account.credential.settings, added].compactMap { $0 }.joined(separator: " · ")
        let content = Line.down(
            spacing: 18, complaint,
            section(
                account.title, note: Label(facts, .wrap),
                RowList([alias, groups, counter, ActionRow("Favourite", end: favourite), iconRow])),
            noteSlot,
            section(
                "Replace the Key", note: keyNote, RowList([key]))
        )
        sheet = Sheet("Account Details", over: ui.window, height: 600, content: column(content))
        button = sheet.confirm(with: "_Save") { [weak self] in self?.readKey() }
        for row in [alias, groups, counter, key] { row.onEnter { [weak self] in self?.button?.press() } }
        complaint.isVisible = false
        showIcon(isOwn: account.details.icon != nil)
        if account.details.note.isEmpty { showNote() } else { hideNote() }
    }

    /// What has been typed into it is kept.
    func hideNote() {
        let reveal = Button("Show _Note") { [weak self] in
            guard let self else { return }
            ui.withPassword(over: sheet) { [weak self] in
                self?.showNote()
                self?.note?.focus()
            }
        }
        noteSlot.show(RowList([ActionRow("Note", subtitle: "Hidden", end: reveal.aligned(y: .center))]))
    }

    /// Nil if nothing has been typed.
    func sealedDraft() -> [UInt8]? {
        let isUntouched =
            alias.text == account.details.alias && groups.text == groupsText
            && note?.text ?? account.details.note == account.details.note
        let draft = DetailsDraft(
            accountID: account.id, alias: alias.text, groups: groups.text, note: note?.text)
        return isUntouched ? nil : draftKey.flatMap(draft.sealed)
    }

    func resume(_ draft: DetailsDraft) {
        alias.text = draft.alias
        groups.text = draft.groups
        if let text = draft.note { showNote(text) }
    }

    func present() {
        sheet.present(keeping: self)
        alias.focus()
    }

    private func showNote(_ text: String? = nil) {
        let area = TextArea(name: "Note", text: text ?? note?.text ?? account.details.note)
            .leftToRight().styled("card", "note")
        noteSlot.show(section("Note", area))
        note = area
    }

    private func showIcon(isOwn: Bool) {
        iconRow.setSubtitle(isOwn ? "Its own picture" : "Chosen by its issuer")
        let choose = Button(icon: "document-open-symbolic", name: "Choose an Icon") { [weak self] in
            self?.sheet.chooseFiles(title: "Choose an Icon") { $0.first.map { self?.takeIcon(at: $0) } }
        }
        let remove = Button(icon: "user-trash-symbolic", name: "Remove the Icon") { [weak self] in
            self?.icon = .remove
            self?.showIcon(isOwn: false)
        }
        iconButtons.replaceChildren(with: (isOwn ? [remove, choose] : [choose]).map { $0.styled("flat") })
    }

    private func takeIcon(at path: String) {
        // Saving now would leave the icon out.
        button?.isSensitive = false
        inBackground {
            try IconPreviews.picture(from: Files.read(path, limit: Limits.importBytes))
        } then: { [self] result in
            button?.isSensitive = true
            do {
                icon = .set(try result.get())
                complaint.isVisible = false
                showIcon(isOwn: true)
            } catch {
                complain(error)
            }
        }
    }

    private func readKey() {
        guard !key.text.trimmed.isEmpty else { return save(key: nil) }
        do {
            let new = try NewKey(typed: key.text, for: account)
            PINSheet.complete(Findings(new.imported), over: sheet) { [self] findings in
                guard let key = findings.accounts.first else { return complain(atKey: Failure.missingPIN) }
                save(key: key, warnings: new.warnings)
            }
        } catch {
            complain(atKey: error)
        }
    }

    private func save(key: Account?, warnings: [String] = []) {
        var edit = AccountEdit()
        if alias.text != account.details.alias { edit.alias = alias.text }
        if groups.text != groupsText { edit.groups = account.info.groups(typed: groups.text) }
        if favourite.isOn != account.details.isFavourite { edit.isFavourite = favourite.isOn }
        if note?.text != account.details.note { edit.note = note?.text }
        if counter.text != "\(account.counter)" {
            guard let number = UInt64(counter.text.trimmed) else {
                return complain(Failure("the counter must be a whole number"))
            }
            edit.counter = number
        }
        edit.icon = icon
        edit.key = key
        let typedKey = Array(self.key.text.utf8)
        button?.isSensitive = false
        ui.perform(over: sheet) { [account, edit] in
            try $0.vault.edit(account, edit)
            return edit.key != nil && $0.takeOffClipboard(typedKey)
        } then: { [self] result in
            button?.isSensitive = true
            if case .failure(let error) = result {
                return key == nil ? complain(error) : complain(atKey: error)
            }
            sheet.close()
            guard key != nil else { return }
            ui.toasts.show("The key is replaced")
            if case .success(true) = result { ui.tellOfClearedClipboard() }
            for warning in warnings { ui.report("Check the Key", Failure(warning)) }
        }
    }

    /// The sheet stays, with all that was typed.
    private func complain(_ error: any Error) {
        complaint.text = Failure(error).sentences
        complaint.isVisible = true
        alias.focus()
    }

    /// The focus stays in the key's field, or the next try would be pasted into one that shows its text.
    private func complain(atKey error: any Error) {
        keyNote.text = Failure(error).sentences
        keyNote.setStyles(["caption", "error"])
        key.focus()
    }
}
