import Support

/// A line for each account, no two alike, for a menu that answers with the text of one.
package struct MenuLines {
    package let lines: [String]
    /// Each account's caption, with its id where a namesake has the same.
    package let captions: [String]
    /// Each account's heading, or its whole line where a namesake has the same.
    package let headings: [String]
    private let ids: [String]

    package init(_ accounts: [AccountInfo]) {
        func joined(_ parts: String...) -> String { parts.filter { !$0.isEmpty }.joined(separator: " · ") }

        let plain = accounts.map { joined($0.heading, $0.caption) }
        let counts = Dictionary(plain.map { ($0, 1) }, uniquingKeysWith: +)
        captions = zip(plain, accounts).map { joined($1.caption, counts[$0] == 1 ? "" : $1.id.printable) }
        lines = zip(accounts, captions).map { joined($0.heading, $1) }
        let uses = Dictionary(accounts.map { ($0.heading, 1) }, uniquingKeysWith: +)
        headings = zip(accounts, lines).map { uses[$0.heading] == 1 ? $0.heading : $1 }
        ids = accounts.map(\.id)
    }

    /// The query for a menu's answer: the id of the account on that line, or else the text that was typed.
    package func query(for answer: String) -> String {
        lines.firstIndex { $0.trimmed == answer.trimmed }.map { ids[$0] } ?? answer
    }
}
