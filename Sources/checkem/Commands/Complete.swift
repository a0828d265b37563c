import Arguments
import Basics
import Config
import Terminal
import Vault

/// The engine behind the shells' completion scripts. It prints a word and its summary on each line, with
/// a tab between, or `:files` alone.
enum Complete {
    static let command: Command = Command(
        "complete", "complete the last of these words", operands: [Operand("WORD", .any)], isHidden: true
    ) { invocation in
        let completion = Completion(after: invocation.operands, for: Checkem.command)
        if completion == .value(.file) { return try Console.print(":files") }
        var seen: Set<String> = [""]
        for word in words(for: completion)
        where seen.insert(word.text).inserted && word.text == word.text.printable {
            try Console.print("\(word.text)\t\(word.summary.printable)")
        }
    }

    /// A closed keyring or a broken config means fewer words, never a prompt or an error in mid-line.
    private static func words(for completion: Completion) -> [Completion.Word] {
        switch completion {
        case .words(let words): return words
        case .value(.oneOf(let choices)): return choices.map { Completion.Word($0) }
        case .value(.anything), .value(.file): return []
        case .value(.kind):
            let catalogue = ((try? ConfigFile().load()) ?? Config()).catalogue
            return catalogue.kinds.map { Completion.Word($0.name, $0.rule) }
                + catalogue.names.map { Completion.Word($0) }
        case .value(let domain):
            let accounts =
                (try? Vault(.silent).accounts(domain == .account ? .current : .removed).value) ?? []
            let issuers = Dictionary(grouping: accounts) { $0.issuer.lowercased() }
            return accounts.map { account in
                let isEnough = !account.issuer.isEmpty && issuers[account.issuer.lowercased()]?.count == 1
                return isEnough
                    ? Completion.Word(account.issuer, account.name) : Completion.Word(account.title)
            }
        }
    }
}
