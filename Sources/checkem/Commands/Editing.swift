import Arguments
import Basics
import Keyring
import OTP
import Terminal
import Vault

enum Rename {
    private static let issuer = Option("issuer", value: "TEXT", "the new issuer")
    private static let name = Option("name", value: "TEXT", "the new name")

    static let command = Command(
        "rename", "change an account's issuer or name", details: "Its codes stay the same.",
        operands: [.query],
        options: [issuer, name], examples: ["checkem rename acme --issuer \"Acme Cloud\" --name ada"]
    ) { invocation in
        guard invocation.has(issuer) || invocation.has(name) else {
            throw Misuse("give --issuer, --name or both")
        }
        let vault = Vault(.interactive)
        let old = try vault.accounts().reported().picked(by: invocation.operands[0])
        let new = try vault.rename(id: old.id, issuer: invocation.value(issuer), name: invocation.value(name))
        try Console.print("Renamed \(old.title) to \(new.title)")
    }
}

enum Move {
    static let command = Command(
        "move", "move an account in the list",
        details: "POSITION is a number from 1, or first, last, up or down.",
        operands: [.query, Operand("POSITION", .one, .oneOf(["first", "last", "up", "down"]))],
        examples: ["checkem move acme first"]
    ) { invocation in
        let vault = Vault(.interactive)
        let accounts = try vault.accounts().reported()
        let account = try accounts.picked(by: invocation.operands[0])
        let (word, current) = (
            invocation.operands[1].lowercased(), (accounts.firstIndex(of: account) ?? 0) + 1
        )
        let named = ["first": 1, "last": accounts.count, "up": max(1, current - 1), "down": current + 1]
        guard let wanted = named[word] ?? Int(word), wanted >= 1 else {
            throw Misuse("POSITION must be a number from 1, or first, last, up or down")
        }
        let position = min(wanted, accounts.count)
        try vault.move(id: account.id, to: position - 1)
        try Console.print("\(account.title) is now number \(position) of \(accounts.count)")
    }
}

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
        let (removed, current) = (try vault.accounts(.removed), try vault.accounts())
        let doomed: [(id: String, shelf: Vault.Shelf, title: String)]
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

enum Restore {
    static let command = Command(
        "restore", "bring a removed account back",
        details: "QUERY may be left out when only one has been removed.",
        operands: [Operand("QUERY", .optional, .removedAccount)], examples: ["checkem restore acme"]
    ) { invocation in
        let vault = Vault(.interactive)
        let removed = try vault.accounts(.removed).reported()
        guard !removed.isEmpty else { throw Failure("no account has been removed") }
        guard
            let account = try invocation.operands.first.map(removed.picked)
                ?? (removed.count == 1 ? removed[0] : nil)
        else {
            throw Misuse(
                "\(removed.count) accounts have been removed; say which",
                hint: "\"checkem list --removed\" lists them")
        }
        try vault.restore(id: account.id)
        try Console.print("Restored \(account.title)")
    }
}
