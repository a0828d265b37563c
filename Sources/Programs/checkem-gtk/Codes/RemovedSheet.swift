import Context
import Icons
import Names
import OpenVault
import Platform
import Support
import Toolkit
import Wording

/// The removed accounts, to be restored or deleted for good.
@MainActor
final class RemovedSheet {
    private static let mostRows = 200
    private let ui: WindowContext
    private let content = Slot()
    private let sheet: Sheet
    private var isListed = false

    init(_ ui: WindowContext) {
        self.ui = ui
        sheet = Sheet("Removed Accounts", over: ui.window, height: 480, content: content)
    }

    func present() {
        content.show(Spinner().expanding(y: true))
        sheet.present(keeping: self)
        change { _ in nil }
        ui.closeWhenShared(sheet)
    }

    /// Runs `job`, and then lists the removed accounts again. The job may return advice to show.
    private func change(_ job: @escaping @Sendable (Context) throws -> Message?) {
        ui.perform(over: sheet) {
            (try job($0), try $0.open(.removed, quietly: true).listing())
        } then: { [weak self, ui] result in
            switch result {
            case .failure(let error) where self?.isListed == false:
                // The spinner would turn for ever.
                self?.sheet.close()
                ui.report("Cannot Show the Removed Accounts", error)
            case .failure(let error): ui.report("Cannot Change the Removed Accounts", error)
            case .success(let (hint, accounts)):
                self?.show(accounts)
                if let hint { ui.report("Deleted", Failure(saying: hint)) }
            }
        }
    }

    private func show(_ accounts: [AccountInfo]) {
        isListed = true
        guard !accounts.isEmpty else {
            return content.show(
                StatusPage(
                    icon: "user-trash-symbolic", title: "No Removed Accounts",
                    description: "What you remove waits here."))
        }
        let deleteAll = pill("_Delete All…") { [weak self] in self?.delete(Deletion.all(among: accounts)) }
        content.show(
            column(
                Line.down(
                    spacing: 18, RowList(accounts.prefix(Self.mostRows).map(row)).styled("findings"),
                    deleteAll.styled("destructive-action"))))
    }

    private func row(for account: AccountInfo) -> Widget {
        let restore = Button(
            icon: "edit-undo-symbolic", name: Message("Restore {account}", ["account": account.label])
        ) { [weak self] in
            self?.change {
                try $0.restore(account)
                return nil
            }
        }
        let delete = Button(
            icon: "user-trash-symbolic", name: Message("Delete {account}", ["account": account.label])
        ) { [weak self] in
            self?.delete([.account(account, .removed)])
        }
        let time = account.removalTime.map { LocalCalendar.system().spoken($0) }
        let removal = [account.removalReason?.explanation, time].present
        return ActionRow(
            account.headingLabel,
            subtitle: [
                account.caption.isEmpty ? nil : .verbatim(account.caption),
                removal.isEmpty ? nil : removal.facts,
            ].present.lines,
            start: Avatar(of: account.site),
            end: Line.across(restore.styled("flat"), delete.styled("flat")))
    }

    private func delete(_ deletions: [Deletion]) {
        let warning =
            deletions.count == 1
            ? Message("This deletes {account}, and cannot be undone.", ["account": deletions[0].label])
            : Message(
                "This deletes {count} account, and cannot be undone.",
                plural: "This deletes {count} accounts, and cannot be undone.", ["count": deletions.count])
        let alert = Alert(
            "Delete for Good?", warning, over: sheet,
            dismiss: "_Cancel"
        ).destroying("_Delete") { [self] in
            change { context in
                try context.purge(deletions) { _ in }
                return context.purgeAdvice
            }
        }
        ui.closeWhenShared(alert)
        alert.present()
    }
}
