import Arguments
import Names
import OpenVault
import Terminal

enum Move {
    static let command = Command(
        "move", "move an account in the list",
        details: "POSITION is a number from 1, or first, last, up or down.",
        operands: [
            Operand("QUERY", .one, .account),
            Operand("POSITION", .one, .oneOf(["first", "last", "up", "down"])),
        ],
        examples: ["checkem move acme first"]
    ) { invocation, context in
        let (account, accounts) = try context.run(on: invocation.operands[0]) { ($0, $1.accounts) }
        let word = invocation.operands[1].lowercased()
        let current = (accounts.firstIndex(of: account) ?? 0) + 1
        let named = ["first": 1, "last": accounts.count, "up": max(1, current - 1), "down": current + 1]
        guard let wanted = named[word] ?? Int(word), wanted >= 1 else {
            throw Misuse("POSITION must be a number from 1, or first, last, up or down")
        }
        let position = min(wanted, accounts.count)
        try context.run { try $0.move(account, to: position - 1) }
        try Console.print("\(account.title) is now number \(position) of \(accounts.count)")
    }
}
