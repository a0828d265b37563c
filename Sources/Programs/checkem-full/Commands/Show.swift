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
    private static let earlierNotes = Option(
        "earlier-notes", "show the notes before the present one, the newest first")

    static let command: Command = Command(
        "show", "show an account's details and its note",
        details:
            "It never shows the key. A note may hold recovery codes, and nothing else prints it but an export.",
        operands: [.query], options: [earlierNotes, .json],
        examples: ["checkem show github", "checkem show github --earlier-notes"]
    ) { invocation, context in
        try context.run(on: invocation.query) { account, vault in
            guard !invocation.has(earlierNotes) else {
                return try print(vault.earlierNotes(of: account), of: account, asJSON: invocation.has(.json))
            }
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

    private static func print(_ notes: [String], of account: AccountInfo, asJSON: Bool) throws {
        guard !asJSON else { return try Console.print(json: notes) }
        guard !notes.isEmpty else { return Console.note("\(account.title) has no earlier notes") }
        let rows = notes.enumerated().flatMap { Self.rows(of: $1, label: "\($0 + 1)") }
        try Columns.print(rows.map { [Styled($0.label, .dim), Styled($0.value)] })
    }

    /// A row for each line of a note.
    private static func rows(of note: String, label: String) -> [(label: String, value: String)] {
        let lines =
            note.isEmpty ? [] : note.withLineFeeds.split(separator: "\n", omittingEmptySubsequences: false)
        return lines.enumerated().map { ($0 == 0 ? label : "", String($1.replacing("\t", with: "    "))) }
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
            ("Sites", account.sites.names),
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
            ("Key", account.isDisputed ? "the phone has another; \"checkem settle\" chooses" : ""),
            ("Earlier", account.hasEarlierNotes ? "it has had other notes; --earlier-notes shows them" : ""),
        ]
        return facts.filter { !$0.value.isEmpty }
            + rows(of: note ?? "(hidden while the screen is shared)", label: "Note")
    }
}
