import Arguments
import Context
import Icons
import Import
import Names
import OpenVault
import Support
import Terminal

enum Edit {
    private static let alias = Option("alias", value: "TEXT", "a short name to pick it by; \"\" for none")
    private static let group = Option(
        "group", value: "GROUP", repeats: true, "the groups that it is in, in place of those that it has")
    private static let noGroups = Option("no-groups", "take it out of every group")
    private static let site = Option(
        "site", value: "URL", repeats: true, "let the browser fill its code on this site too")
    private static let noSites = Option("no-sites", "forget the sites that it has")
    private static let favourite = Option("favourite", "make it a favourite")
    private static let noFavourite = Option("no-favourite", "make it an ordinary account again")
    private static let noteStdin = Option(
        "note-stdin", "read its note from standard input; nothing removes it")
    private static let icon = Option("icon", value: "FILE", .file, "show this picture beside it")
    private static let noIcon = Option("no-icon", "remove its own picture")
    private static let key = Option("key", "read a new key or URI; the old key joins the removed accounts")

    private static let counter = Option(
        "counter", value: "N", "set the counter of a HOTP account's next code")

    static let command: Command = Command(
        "edit", "change an account's alias, groups, sites, note, icon, key or counter",
        details: "What is not named stays as it is. \"rename\" changes the issuer and the name.",
        operands: [.query], options: options,
        examples: [
            "checkem edit github --alias gh --group Work --favourite",
            "checkem edit github --note-stdin < recovery-codes.txt", "checkem edit github --key",
        ], action: run)

    private static let options = [
        alias, group, noGroups, site, noSites, favourite, noFavourite, noteStdin, icon, noIcon, key, counter,
    ]

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        guard options.contains(where: invocation.has) else {
            throw Misuse("say what to change", hint: "see \"checkem edit --help\"")
        }
        try invocation.refuseTogether(favourite, noFavourite)
        try invocation.refuseTogether(icon, noIcon)
        let iconFile = invocation.value(icon).map(InputFile.init)
        let readers = [invocation.has(noteStdin), invocation.has(key), iconFile?.isStandardInput == true]
        guard readers.count(where: { $0 }) <= 1 else {
            throw Misuse("only one of the note, the key and the icon can come from standard input")
        }
        let account = try context.account(matching: invocation.query)

        var edit = AccountEdit()
        edit.alias = invocation.value(alias)
        edit.counter = try invocation.integer(counter, in: 0...Int.max).map(UInt64.init)
        if invocation.has(group) || invocation.has(noGroups) { edit.groups = invocation.values(group) }
        if invocation.has(favourite) || invocation.has(noFavourite) {
            edit.isFavourite = invocation.has(favourite)
        }
        edit.addedSites = try invocation.values(site).map { try Origin($0) }
        if invocation.has(noSites) { edit.removedSites = account.sites }
        if invocation.has(noteStdin) { edit.note = try readNote() }
        if invocation.has(noIcon) { edit.icon = .remove }
        if let iconFile { edit.icon = try icon(in: iconFile) }
        if invocation.has(key) { try readKey(for: account).put(in: &edit) }
        let edited = try context.run { try $0.edit(account, edit) }

        try Console.print("Changed \(edited.title)")
        if edit.groups != nil && !edited.groups.isEmpty {
            try Console.print("  Groups: \(edited.groups.joined(separator: ", ").printable)")
        }
        if !edit.addedSites.isEmpty { try Console.print("  Sites: \(edited.sites.names)") }
        if edit.key != nil { try edited.printNewKey(from: context.run { try $0.open(quietly: true) }) }
    }

    @MainActor
    private static func readNote() throws(Failure) -> String {
        if Console.isInteractive {
            Console.note("Type the note, and end it with Ctrl-D on a line of its own")
        }
        // The limit is checked on the text, which with CRLF is shorter than its file.
        let text = try String(text: Prompt.input(limit: Limits.importBytes))
        return text.hasSuffix("\n") ? String(text.dropLast()) : text
    }

    private static func icon(in file: InputFile) throws(Failure) -> AccountEdit.IconChange {
        let bytes = try file.read()
        do { return try .set(IconPreviews.picture(from: bytes)) } catch { throw error.at(file.name) }
    }

    @MainActor
    private static func readKey(for account: AccountInfo) throws -> NewKey {
        var key = try NewKey(typed: Prompt.keyOrURI(), for: account)
        for warning in key.warnings { Console.warn(warning.text) }
        key.findings = try key.findings.withPINs()
        return key
    }
}
