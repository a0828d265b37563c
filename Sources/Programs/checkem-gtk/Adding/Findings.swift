import Backups
import Icons
import OTP
import Platform
import Support
import Toolkit

/// What a source holds, for the user to agree to.
struct Findings {
    let accounts: [Account]
    /// What will not arrive, and why.
    var losses: [(place: String, reason: String)] = []
    /// Advice for when the accounts are safely stored.
    var afterword: String?
    /// False for a link that another program opened, whose question can interrupt typing.
    var wasAskedFor = true

    init(_ account: Account) { accounts = [account] }

    init(_ backup: Backup) {
        accounts = backup.accounts
        losses =
            backup.missingParts.map { ("Not complete", $0) } + backup.skipped.map { ($0.place, $0.reason) }
    }

    @MainActor
    func alert(over window: Window, known: [Account], agreed: @escaping MainLoop.Handler) -> Alert {
        let most = 200
        let present = Set(known.map(\.credential))
        var rows = losses.prefix(most).map {
            ActionRow(
                $0.place, subtitle: $0.reason.sentence,
                start: Image(icon: "dialog-warning-symbolic").styled("warning"))
        }
        rows += accounts.prefix(most).map { account in
            let tile = IconTile()
            tile.show(.initial(Site(issuer: account.issuer, name: account.name).initial))
            let notes = [
                account.issuer.isEmpty ? "" : account.fullName.printable,
                present.contains(account.credential) ? "already here" : "",
            ]
            return ActionRow(
                account.issuer.isEmpty ? account.title : account.issuer.printable,
                subtitle: notes.filter { !$0.isEmpty }.joined(separator: " · "), start: tile.widget)
        }
        let unlisted = accounts.dropFirst(most).count + losses.dropFirst(most).count
        if unlisted > 0 { rows.append(ActionRow("And \(unlisted.grouped) more")) }
        let box = RowList(rows).styled("findings")
        let list = rows.count > 2 ? Scroller(box, fitting: 280) : box
        guard !accounts.isEmpty else {
            return Alert("No Account Found", "", over: window, extra: list, dismiss: "_Close")
        }
        return Alert(
            accounts.count == 1 ? "Add This Account?" : "Add \(accounts.count.grouped) Accounts?",
            losses.isEmpty ? "" : "Not everything can be added, so keep the original.", over: window,
            extra: list,
            dismiss: "_Cancel"
        ).offering("_Add", isDefault: wasAskedFor, action: agreed)
    }
}
