import Accounts
import Arguments
import Names
import Support
import Terminal

extension Invocation {
    /// A QUERY's words; nil if there are none.
    var query: String? { operands.isEmpty ? nil : operands.joined(separator: " ") }
}

extension [Account] {
    private static let longestQuestion = 20

    /// The account that a query picks. Between equal matches it asks, where there is a terminal to ask on.
    @MainActor
    func chosen(by query: String?) throws(Failure) -> Account {
        let query = query ?? ""
        let matches = bestMatches(for: query)?.accounts ?? []
        if matches.count == 1 { return matches[0] }
        guard Console.isInteractive, (2...Self.longestQuestion).contains(matches.count) else {
            return try picked(by: query)
        }
        for (index, line) in MenuLines(matches.map(\.info)).lines.enumerated() {
            Console.note("  \(index + 1)  \(line)")
        }
        let answer = try Prompt.line("Which one? [1-\(matches.count)]").flatMap { Int($0) }
        guard let answer, (1...matches.count).contains(answer) else { throw Failure("no account was chosen") }
        return matches[answer - 1]
    }
}
