import Arguments
import OTP
import Support
import Terminal
import Vault

enum Remove {
    private static let yes = Option("yes", letter: "y", "do not ask")
    private static let purge = Option("purge", "delete it for good; without a QUERY, every removed account")

    static let command = Command(
        "remove", "remove an account",
        details: "It stays in the keyring, where \"restore\" finds it, until it is purged.",
        operands: [Operand("QUERY", .optional, .account)], options: [yes, purge],
        examples: ["checkem remove acme", "checkem remove --purge"]
    ) { invocation in
        let vault = Vault(.interactive)
        if invocation.has(purge) { return try purge(invocation.operands.first, from: vault, invocation) }
        guard let query = invocation.operands.first else {
            throw Misuse("QUERY is missing", hint: "see \"checkem remove --help\"")
        }
        let account = try vault.accounts().reported().picked(by: query)
        try confirm("Remove \(account.title)?", invocation)
        try vault.remove(id: account.id)
        try Console.print(
            "Removed \(account.title); \"checkem restore \(account.id.printable)\" brings it back")
    }

    @MainActor
    private static func purge(_ query: String?, from vault: Vault, _ invocation: Invocation) throws {
        let removed = try vault.accounts(.removed)
        let current = try vault.accounts()
        let doomed: [(id: String, shelf: Vault.AccountState, title: String)]
        if let query, current.unreadableIDs.contains(query) {
            doomed = [(query, .current, "the unreadable item \(query.quoted)")]
        } else if let query, removed.value.matching(query).isEmpty {
            let account = try current.value.picked(by: query)
            doomed = [(account.id, .current, "\(account.title), which is still in use,")]
        } else {
            doomed = (try query.map { [try removed.value.picked(by: $0)] } ?? removed.reported()).map {
                ($0.id, .removed, $0.title)
            }
        }
        guard !doomed.isEmpty else { return try Console.print("No account has been removed") }
        try confirm(
            "Delete \(doomed.map(\.title).joined(separator: ", ")) for good? This cannot be undone.",
            invocation)
        for item in doomed { try vault.purge(id: item.id, from: item.shelf) }
        try Console.print("Deleted \(doomed.count.counted("account"))")
        if try vault.keyring.provider().isKeePassXC {
            Console.hint("KeePassXC keeps the key until you empty its Recycle Bin")
        }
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
