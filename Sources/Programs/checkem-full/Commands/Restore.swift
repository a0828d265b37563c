import Arguments
import Names
import OpenVault
import Support
import Terminal
import Wording

enum Restore {
    static let command = Command(
        "restore", "bring a removed account back",
        details: "QUERY may be left out when only one has been removed.",
        operands: [Operand("QUERY", .any, .removedAccount)], examples: ["checkem restore acme"]
    ) { invocation, context in
        let account = try context.run {
            let vault = try $0.open(.removed)
            let count = vault.accounts.count
            guard count > 0 else { throw Failure("no account has been removed") }
            guard
                let account = try invocation.query.map(vault.removedAccount)
                    ?? (count == 1 ? vault.listing().first : nil)
            else {
                throw Misuse(
                    "\(count) accounts have been removed; say which",
                    hint: "\"checkem list --removed\" lists them")
            }
            try $0.restore(account)
            return account
        }
        try Console.print("Restored \(account.title)")
    }
}
