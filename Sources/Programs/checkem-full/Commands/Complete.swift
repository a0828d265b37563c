import Access
import Arguments
import Config
import Context
import Gets
import Glibc
import Names
import OpenVault
import Support
import Terminal

/// The engine behind the shells' completion scripts. It prints a word and its summary on each line, with
/// a tab between, or `:files` alone.
enum Complete {
    private static let files = ":files"
    /// How long a keyring that does not answer may hold up the user's shell.
    private static let timeoutSeconds: UInt32 = 5

    static let command: Command = Command(
        "complete", "complete the last of these words", operands: [Operand("WORD", .any)], isHidden: true
    ) { invocation, context in
        let completion = Completion(after: invocation.operands, for: Checkem.command)
        if completion == .value(.file) { return try Console.print(files) }
        let prefix = Completion.optionPrefix(of: invocation.operands.last ?? "")
        var seen: Set<String> = []
        for word in words(for: completion, typed: invocation.operands.last ?? "", context)
        where seen.insert(word.text).inserted && canOffer(word.text) {
            try Console.print("\(prefix)\(word.text)\t\(word.summary.printable)")
        }
    }

    /// The words to offer. A closed keyring or a broken config gives fewer, and never a prompt or an error in
    /// mid-line.
    private static func words(for completion: Completion, typed: String, _ context: Context) -> [Completion
        .Word]
    {
        switch completion {
        case .words(let words): return words
        case .value(.oneOf(let choices)): return choices.map { Completion.Word($0) }
        case .value(.anything), .value(.file): return []
        case .value(.kind):
            let catalogue = context.configFile.read().config.catalogue
            return catalogue.kinds.map { Completion.Word($0.name, $0.criterion.text) }
                + catalogue.names.map { Completion.Word($0) }
        case .value(let domain):
            giveUp(after: timeoutSeconds)
            // The shell draws the words, though it reads them from a pipe.
            let query = String(typed.dropFirst(Completion.optionPrefix(of: typed).count))
            let vault = try? context.onScreen.silent.open(
                domain == .account ? .current : .removed, quietly: true)
            // Where all may be shown, the shell narrows them by its own rules.
            let shown = (try? vault?.listing()) ?? (try? vault?.listing(query)) ?? []
            return queries(for: shown, among: vault?.accounts ?? [])
        }
    }

    /// For each account, the plainest query that picks it and no other.
    private static func queries(for shown: [AccountInfo], among accounts: [AccountInfo]) -> [Completion.Word]
    {
        let owners = Dictionary(
            accounts.flatMap { Set($0.spellings) }.map { ($0, 1) }, uniquingKeysWith: +)
        return shown.map { account in
            let query = [account.issuer, account.title].first {
                // A dash would make it an option, and fish leaves a tilde unquoted.
                owners[$0.caseless] == 1 && canOffer($0) && !$0.hasPrefix("-") && !$0.hasPrefix("~")
            }
            let summary = query == nil ? account.title : query == account.title ? "" : account.fullName
            return Completion.Word(query ?? account.id, summary)
        }
    }

    private static func giveUp(after seconds: UInt32) {
        signal(SIGALRM) { _ in _exit(0) }
        alarm(seconds)
    }

    private static func canOffer(_ text: String) -> Bool {
        !text.isEmpty && text == text.printable && text != files
    }
}
