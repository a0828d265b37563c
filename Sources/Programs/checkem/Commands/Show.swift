import Arguments
import Backups
import Context
import Icons
import Names
import OpenVault
import Platform
import Support
import Terminal

enum Show {
    static let command: Command = Command(
        "show", "show an account's details and its note",
        details:
            "It never shows the key. A note may hold recovery codes, and nothing else prints it but an export.",
        operands: [.query], options: [.json], examples: ["checkem show github"]
    ) { invocation, context in
        try context.run(on: invocation.query) { account, vault in
            let note = try vault.note(of: account)
            let phone = PhoneKeys(context)
            guard !invocation.has(.json) else {
                let code = try vault.code(of: account, at: context.now)
                return try Console.print(
                    json: AccountJSON(account, code: code, at: context.now, phone: phone, note: note))
            }
            let rows = try rows(
                of: account, note: note, hasPicture: vault.hasOwnPicture(account), phone: phone)
            try Columns.print(rows.map { [Styled($0.label, .dim), Styled($0.value)] })
        }
    }

    private static func rows(of account: AccountInfo, note: String?, hasPicture: Bool, phone: PhoneKeys?)
        -> [(
            label: String, value: String
        )]
    {
        let facts: [(label: String, value: String)] = [
            ("Issuer", account.issuer), ("Name", account.fullName), ("Alias", account.alias),
            ("Id", account.id),
            ("Type", account.settingsSummary.text),
            ("Counter", account.scheme == .hotp ? "\(account.counter)" : ""),
            ("Groups", account.groups.joined(separator: ", ")),
            ("Favourite", account.isFavourite ? "yes" : ""),
            (
                "Icon",
                account.icon == nil
                    ? ""
                    : hasPicture
                        ? "its own picture" : "its picture is not on this machine"
            ),
            ("Added", account.added.map { LocalCalendar.system().stamp($0) } ?? ""),
            (
                "Phone",
                phone.map {
                    $0.contains(account)
                        ? "kept in step with it" : "not on it; \"checkem qr\" shows a code to scan"
                } ?? ""
            ),
        ]
        let text = note ?? "(hidden while the screen is shared)"
        let lines =
            text.isEmpty ? [] : text.withLineFeeds.split(separator: "\n", omittingEmptySubsequences: false)
        return facts.filter { !$0.value.isEmpty }
            + lines.enumerated().map { ($0 == 0 ? "Note" : "", String($1.replacing("\t", with: "    "))) }
    }

}
