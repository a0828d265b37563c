import Backups
import Icons
import Merging
import Names
import Platform
import Support
import Toolkit

/// Shows what following a phone will bring, and lets the user leave accounts and groups out for good.
@MainActor
final class FollowSheet {
    private static let mostRows = 200

    private var preview: FollowPreview
    private let sheet: Sheet
    private let summary = Label("", .wrap).limited(toCharacters: 30)
    private var accountRows: [(account: AccountInfo, box: Check, row: Widget)] = []

    init(_ preview: FollowPreview, _ ui: WindowContext, agreed: @escaping @MainActor (FollowPreview) -> Void)
    {
        self.preview = preview
        let content = Line.down(spacing: 18, summary)
        sheet = Sheet(
            "Follow Your Phone", over: ui.window,
            content: Scroller(content.styled("column"), fitting: 560))
        for notice in preview.notices {
            content.append(Label(notice, .wrap).limited(toCharacters: 30).styled("dim-label"))
        }
        if ui.model.isWatched {
            content.append(
                Label("The accounts are not listed while the screen is shared.", .wrap).limited(
                    toCharacters: 30))
        } else {
            let groups = preview.newcomers.groups.map(row(forGroup:))
            if !groups.isEmpty {
                content.append(section("Groups", RowList(groups).styled("findings")))
            }
            let accounts = preview.newcomers.prefix(Self.mostRows).map(row(for:))
            if !accounts.isEmpty {
                content.append(section("Accounts", RowList(accounts).styled("findings")))
            }
            ui.closeWhenShared(sheet)
        }
        let button = sheet.confirm(with: "_Follow") { [weak self] in
            guard let self else { return }
            sheet.close()
            agreed(self.preview)
        }
        update()
        sheet.present(keeping: self)
        button.focus()
    }

    private func row(forGroup group: String) -> Widget {
        let spellings = preview.exclusions.groups.filter { $0.caseless == group.caseless }
        let box = Check(name: .verbatim(group.printable), isOn: spellings.isEmpty) { [weak self] isTicked in
            self?.preview.exclusions.groups.subtract(spellings.union([group]))
            if !isTicked { self?.preview.exclusions.groups.insert(group) }
            self?.update()
        }
        return ActionRow(.verbatim(group.printable), end: box)
    }

    private func row(for account: AccountInfo) -> Widget {
        let box = Check(name: account.label, isOn: true) { [weak self] isTicked in
            self?.preview.exclusions.keys.remove(account.fingerprint)
            if !isTicked { self?.preview.exclusions.keys.insert(account.fingerprint) }
            self?.update()
        }
        let row = ActionRow(
            account.headingLabel, subtitle: .verbatim(account.caption), start: Avatar(of: account.site),
            end: box)
        accountRows.append((account, box, row))
        return row
    }

    private func update() {
        for (account, box, row) in accountRows {
            box.isOn = !preview.exclusions.excludes(account)
            row.isSensitive = !preview.exclusions.groups.contains { account.isIn(group: $0) }
        }
        summary.text =
            Message(
                "{count} account will come to this computer, and so will those that you add later. What you untick stays out for good.",
                plural:
                    "{count} accounts will come to this computer, and so will those that you add later. What you untick stays out for good.",
                ["count": preview.chosen.count]
            )
    }
}
