import Access
import Icons
import Import
import Names
import OpenVault
import Platform
import Support
import Toolkit
import Wording

/// Shows and changes one account's details. Only what the user has touched is saved.
@MainActor
final class DetailsSheet {
    private let ui: WindowContext
    private let account: AccountInfo
    private let alias: EntryRow
    private let groups: EntryRow
    private let sites: EntryRow
    private let counter: EntryRow
    private let favourite = Switch(name: "Favourite") { _ in }
    private let iconRow: ActionRow
    private let iconButtons = Line.across(spacing: 6)
    private let key = EntryRow("New Key or otpauth Link", isSecret: true)
    private let keyNote = Label("The old one stays among the removed.", .wrap).limited(toCharacters: 30)
    private let noteSlot = Slot()
    private let hiddenNote = Slot()
    private let earlier = Slot()
    private let complaint = Label("", .wrap).limited(toCharacters: 30).styled("error")
    private let sheet: Sheet
    private var button: Button?
    /// Nil until the user asks to see the note, which may hold recovery codes.
    private var note: TextArea?
    /// The hash of the stored note, once that has been shown. A copy would outlast a closing of the lock.
    private var storedNote = "".hashValue
    private var icon: AccountEdit.IconChange?

    private var groupsText: String { account.groups.joined(separator: ", ") }

    init(_ account: AccountInfo, _ ui: WindowContext) {
        self.ui = ui
        self.account = account
        alias = EntryRow("Alias", text: account.alias)
        groups = EntryRow("Groups, with commas between", text: account.groups.joined(separator: ", "))
        sites = EntryRow("Sites, with commas between", text: account.sites.names)
        counter = EntryRow("Counter of the Next Code", text: "\(account.counter)")
        counter.isVisible = account.scheme == .hotp
        favourite.isOn = account.isFavourite
        iconRow = ActionRow("Icon", end: iconButtons)
        let added = account.added.map { Message("Added {time}", ["time": LocalCalendar.system().spoken($0)]) }
        let facts = [account.settingsSummary, added].present.facts
        let content = Line.down(
            spacing: 18, complaint,
            section(
                account.label, note: Label(facts, .wrap),
                RowList([alias, groups, sites, counter, ActionRow("Favourite", end: favourite), iconRow])),
            noteSlot, hiddenNote, earlier,
            section(
                "Replace the Key", note: keyNote, RowList([key]))
        )
        sheet = Sheet("Account Details", over: ui.window, height: 600, content: column(content))
        button = sheet.confirm(with: "_Save") { [weak self] in self?.readKey() }
        for row in [alias, groups, sites, counter, key] {
            row.onEnter { [weak self] in self?.button?.press() }
        }
        complaint.isVisible = false
        showIcon(isOwn: account.icon != nil)
        if account.hasNote { hideNote() } else { showNote("") }
        hideEarlierNotes()
        sheet.hasUnsavedInput = { [weak self] in self?.isChanged == true }
    }

    /// Hides the note, and keeps what has been typed into it.
    func hideNote() {
        let reveal = Button("Show _Note") { [weak self] in self?.revealNote() }
        hiddenNote.show(RowList([ActionRow("Note", subtitle: "Hidden", end: reveal.aligned(y: .center))]))
        hiddenNote.isVisible = true
        noteSlot.isVisible = false
    }

    func hideEarlierNotes() {
        earlier.isVisible = account.hasEarlierNotes
        let reveal = Button("Show _Earlier Notes") { [weak self] in self?.revealEarlierNotes() }
        earlier.show(reveal.styled("flat").aligned(x: .center))
    }

    /// Lists them, each with a button that puts it into the note's field. Only saving changes anything.
    private func revealEarlierNotes() {
        ui.perform(over: sheet) { [account] in
            try $0.open(quietly: true).earlierNotes(of: account)
        } then: { [weak self] result in
            guard let self else { return }
            do {
                let notes = try result.get()
                guard ui.model.vault?.allows(.code) == true else { throw Failure(.screenShared) }
                let cards = Line.down(spacing: 12)
                for text in notes {
                    let use = Button("Use This Note") { [weak self] in self?.showNote(text) }
                    cards.append(
                        Line.down(
                            spacing: 6,
                            TextArea(name: "Earlier note", text: text).readOnly().leftToRight()
                                .styled("card", "note"), use.aligned(x: .end)))
                }
                earlier.show(section("Earlier Notes", cards))
            } catch { if !(error is Cancelled) { complain(error) } }
        }
    }

    private func revealNote() {
        ui.perform(over: sheet) { [account] in
            try $0.open(quietly: true).note(of: account)
        } then: { [weak self] result in
            guard let self else { return }
            do {
                guard let text = try result.get(), ui.model.vault?.allows(.code) == true else {
                    throw Failure(.screenShared)
                }
                let typed = changedNote
                storedNote = text.hashValue
                showNote(typed ?? text)
                note?.focus()
            } catch { if !(error is Cancelled) { complain(error) } }
        }
    }

    private var changedNote: String? { note.flatMap { $0.text.hashValue == storedNote ? nil : $0.text } }

    private var isChanged: Bool {
        [alias.text, groups.text, sites.text, counter.text, key.text] != [
            account.alias, groupsText, account.sites.names, "\(account.counter)", "",
        ]
            || changedNote != nil
    }

    func closeIfUnchanged() {
        if sheet.isVisible && !isChanged && icon == nil && favourite.isOn == account.isFavourite {
            sheet.close()
        }
    }

    func present() {
        sheet.present(keeping: self)
        alias.focus()
    }

    private func showNote(_ text: String) {
        let area = TextArea(name: "Note", text: text)
            .leftToRight().styled("card", "note")
        noteSlot.show(section("Note", area))
        noteSlot.isVisible = true
        hiddenNote.isVisible = false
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
        // Save waits for the icon, or it would be left out.
        button?.isSensitive = false
        inBackground {
            AccountEdit.IconChange.set(
                try IconPreviews.picture(from: Files.read(path, limit: Limits.importBytes)))
        } then: { [self] result in
            button?.isSensitive = true
            do {
                icon = try result.get()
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
            var new = try NewKey(typed: key.text, for: account)
            PINSheet.complete(new.findings, over: sheet) { [self] findings in
                new.findings = findings
                save(key: new)
            }
        } catch {
            complain(atKey: error)
        }
    }

    private func save(key: NewKey?) {
        var edit = AccountEdit()
        if alias.text != account.alias { edit.alias = alias.text }
        if groups.text != groupsText { edit.groups = account.groups(typed: groups.text) }
        if favourite.isOn != account.isFavourite { edit.isFavourite = favourite.isOn }
        do {
            let typed = try sites.text.split { $0 == "," || $0.isWhitespace }.map { try Origin(String($0)) }
            edit.addedSites = typed.filter { !account.sites.contains($0) }
            edit.removedSites = account.sites.filter { !typed.contains($0) }
        } catch { return complain(error) }
        edit.note = changedNote
        if counter.text != "\(account.counter)" {
            guard let number = UInt64(counter.text.trimmed) else {
                return complain(Failure(saying: "the counter must be a whole number"))
            }
            edit.counter = number
        }
        edit.icon = icon
        do { try key?.put(in: &edit) } catch { return complain(atKey: error) }
        let typedKey = Array(self.key.text.utf8)
        button?.isSensitive = false
        ui.perform(over: sheet) { [account, edit] in
            (
                account: try $0.edit(account, edit),
                isKeyCleared: edit.key != nil && $0.takeOffClipboard(typedKey)
            )
        } then: { [self, edit] result in
            button?.isSensitive = true
            if case .failure(let error) = result {
                guard !(error is Cancelled) else { return }
                return key == nil ? complain(error) : complain(atKey: error)
            }
            sheet.close()
            let saved = try? result.get()
            if let saved, edit.note != nil, account.hasNote { offerToUndoNote(of: saved.account) }
            guard let key else { return }
            ui.toasts.show("The key is replaced")
            if saved?.isKeyCleared == true { ui.tellOfClearedClipboard() }
            for warning in key.warnings { ui.report("Check the Key", Failure(saying: warning)) }
        }
    }

    private func offerToUndoNote(of account: AccountInfo) {
        let undo: MainLoop.Handler = { [ui] in
            ui.change(failing: "Cannot Undo It") { try $0.restoreLastNote(of: account) }
        }
        ui.toasts.show("The note is changed", button: ("_Undo", undo))
    }

    /// Shows an error. The sheet stays open, with all that was typed.
    private func complain(_ error: any Error) {
        complaint.text = Failure(error).sentences
        complaint.isVisible = true
        alias.focus()
    }

    /// Shows an error at the key's field, and keeps the focus there, so that the next key is not pasted into a
    /// visible field.
    private func complain(atKey error: any Error) {
        keyNote.text = Failure(error).sentences
        keyNote.setStyles(["caption", "error"])
        key.focus()
    }
}
