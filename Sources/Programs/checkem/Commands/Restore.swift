import Arguments
import Support
import Terminal
import Vault

enum Restore {
    static let command = Command(
        "restore", "bring a removed account back",
        details: "QUERY may be left out when only one has been removed.",
        operands: [Operand("QUERY", .any, .removedAccount)], examples: ["checkem restore acme"]
    ) { invocation, context in
        let removed = try context.accounts(.removed)
        guard !removed.isEmpty else { throw Failure("no account has been removed") }
        guard
            let account = try invocation.query.map({ try removed.chosen(by: $0) })
                ?? (removed.count == 1 ? removed[0] : nil)
        else {
            throw Misuse(
                "\(removed.count) accounts have been removed; say which",
                hint: "\"checkem list --removed\" lists them")
        }
        try context.vault.restore(account)
        try Console.print("Restored \(account.title)")
    }
}
