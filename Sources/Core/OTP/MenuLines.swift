import Support

/// A line for each account, no two alike, for a menu that answers with the text of one.
package struct MenuLines {
    package let lines: [String]
    private let ids: [String]

    package init(_ accounts: [AccountNames]) {
        let plain = accounts.map { [$0.heading, $0.caption].filter { !$0.isEmpty }.joined(separator: " · ") }
        let counts = Dictionary(plain.map { ($0, 1) }, uniquingKeysWith: +)
        lines = zip(plain, accounts).map { counts[$0] == 1 ? $0 : "\($0) · \($1.id.printable)" }
        ids = accounts.map(\.id)
    }

    /// The id of the account on that line. Some menus answer with whatever was typed, which is a query too.
    package func query(for answer: String) -> String {
        lines.firstIndex { $0.trimmed == answer.trimmed }.map { ids[$0] } ?? answer
    }
}
