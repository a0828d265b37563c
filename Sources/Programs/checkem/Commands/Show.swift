import Accounts
import Arguments
import Backups
import Icons
import Platform
import Support
import Terminal
import Vault

enum Show {
    static let command: Command = Command(
        "show", "show an account's details and its note",
        details:
            "It never shows the key. A note may hold recovery codes, and nothing else prints it but an export.",
        operands: [.query], options: [.json], examples: ["checkem show github"]
    ) { invocation, context in
        let account = try context.accounts().chosen(by: invocation.query)
        if !account.details.note.isEmpty { try context.vault.lock.requirePassword() }
        let phone = PhoneKeys(context)
        guard !invocation.has(.json) else {
            return try Console.print(
                json: AccountJSON(account, at: context.now, phone: phone, showsNote: true))
        }
        try Columns.print(
            rows(of: account, pictures: context.pictures, phone: phone).map {
                [Styled($0.label, .dim), Styled($0.value)]
            })
    }

    private static func rows(of account: Account, pictures: PictureFolder, phone: PhoneKeys?) -> [(
        label: String, value: String
    )] {
        let details = account.details
        let facts: [(label: String, value: String)] = [
            ("Issuer", account.issuer), ("Name", account.fullName), ("Alias", details.alias),
            ("Id", account.id),
            ("Type", account.credential.settings),
            ("Counter", account.credential.scheme == .hotp ? "\(account.counter)" : ""),
            ("Groups", details.groups.joined(separator: ", ")),
            ("Favourite", details.isFavourite ? "yes" : ""),
            (
                "Icon",
                details.icon == nil
                    ? ""
                    : pictures.has(.own, of: account)
                        ? "its own picture" : "its picture is not on this machine"
            ),
            ("Added", details.added.map { LocalCalendar.system().stamp($0) } ?? ""),
            (
                "Phone",
                phone.map {
                    $0.contains(account)
                        ? "kept in step with it" : "not on it; \"checkem qr\" shows a code to scan"
                } ?? ""
            ),
        ]
        let note =
            details.note.isEmpty
            ? [] : details.note.withLineFeeds.split(separator: "\n", omittingEmptySubsequences: false)
        return facts.filter { !$0.value.isEmpty }
            + note.enumerated().map { ($0 == 0 ? "Note" : "", String($1.replacing("\t", with: "    "))) }
    }

}
