import Arguments
import Context
import Names
import OpenVault
import Support
import Terminal
import Wording

enum Remove {
    private static let yes = Option("yes", letter: "y", "do not ask")
    private static let purge = Option("purge", "delete it for good; without a QUERY, every removed account")

    static let command = Command(
        "remove", "remove an account", aliases: ["rm"],
        details: "It stays in the keyring, where \"restore\" finds it, until it is purged.",
        operands: [.optionalQuery], options: [yes, purge],
        examples: ["checkem remove acme", "checkem remove --purge"]
    ) { invocation, context in
        if invocation.has(purge) { return try purge(invocation.query, in: context, invocation) }
        guard let query = invocation.query else {
            throw Misuse("QUERY is missing", hint: "see \"checkem remove --help\"")
        }
        let account = try context.account(matching: query)
        try confirm("Remove \(account.title)?", invocation)
        let removed = try context.run { try $0.remove(account) }
        try Console.print(
            "Removed \(account.title); \"checkem restore \(removed.id.printable)\" brings it back")
    }

    @MainActor
    private static func purge(_ query: String?, in context: Context, _ invocation: Invocation) throws {
        let deletions = try context.run {
            let removed = try $0.open(.removed, quietly: query != nil)
            if query == nil { _ = try removed.listing() }
            return try Deletion.picked(
                by: query, current: $0.open(quietly: true).loaded, removed: removed.loaded)
        }
        guard !deletions.isEmpty else { return try Console.print("No account has been removed") }
        let titles = deletions.map { deletion in
            if case .account(let account, .current) = deletion {
                "\(account.title), which is still in use,"
            } else {
                deletion.title
            }
        }
        try confirm("Delete \(titles.joined(separator: ", ")) for good? This cannot be undone.", invocation)
        try context.run { try $0.purge(deletions) { try Console.print("Deleted \($0.title)") } }
        context.purgeAdvice.map { Console.hint($0.text) }
    }

    @MainActor
    private static func confirm(_ question: String, _ invocation: Invocation) throws(Failure) {
        if invocation.has(yes) { return }
        guard try Prompt.confirm(question) else {
            throw Failure(
                "nothing was removed", hint: Console.isInteractive ? nil : "--yes removes without asking")
        }
    }
}
