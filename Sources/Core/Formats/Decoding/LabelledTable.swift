import Support

/// Enpass's and Keeper's CSV exports. They have no header: a cell that holds a key follows one that says so.
struct LabelledTable {
    // Enpass's labels for a key, in lower case and with letters only, since it stars hidden fields.
    private static let enpassLabels: Set = ["onetimecode", "totp"]
    /// The number of Keeper's fixed columns: folder, title, login, password, address, notes and shared folder.
    private static let keeperFields = 7

    private let rows: CSV

    init?(_ text: String) {
        let tables = CSV.separators.lazy.map { CSV(text, separator: $0) }
        guard let rows = tables.first(where: { $0.contains { !Self.logins(in: $0.cells).isEmpty } }) else {
            return nil
        }
        self.rows = rows
    }

    func read(into builder: inout ImportBuilder) throws {
        for row in rows {
            guard !row.isCutShort else {
                try builder.skip(
                    at: .line(row.line), from: row.cells.map { Snippet(text: $0) }, .openQuote)
                continue
            }
            let logins = Self.logins(in: row.cells)
            // A label may be in another language, or the user's own.
            let unlabelled = row.cells.map(\.trimmed).filter { cell in
                LoginTable.isAccountURI(cell) && !logins.contains { $0.totp == cell }
            }
            for login in logins + unlabelled.map({ Login(title: row.cells.first, totp: $0) }) {
                try builder.add(login, at: .line(row.line))
            }
        }
        for row in rows {
            for (label, text) in zip([""] + row.cells, row.cells) {
                try builder.sweep(Snippet(text: text, label: label), at: .line(row.line))
            }
        }
    }

    private static func logins(in cells: [String]) -> [Login] {
        guard cells.count > 2 else { return [] }
        let cells = cells.map(\.trimmed)
        let labels = cells.map { $0.prefix(20).lowercased().filter(\.isLetter) }
        let filled = cells.indices.dropFirst().dropLast().filter { !cells[$0 + 1].isEmpty }
        return filled.compactMap { index in
            let isKeeper = labels[index] == "tfckeeper" || cells[index].hasPrefix("$oneTimeCode")
            if isKeeper && index >= keeperFields {
                return Login(title: cells[1], username: cells[2], totp: cells[index + 1], folder: cells[0])
            }
            // After the title come pairs of a label and a value.
            guard index % 2 == 1, enpassLabels.contains(labels[index]) else { return nil }
            let user = ["username", "email"].compactMap { label in filled.first { labels[$0] == label } }
                .first
            // In a table of another kind, "totp" is the type, and a name or a number comes next.
            guard labels.contains("password") || labels.contains("username") || labels[index] != "totp" else {
                return nil
            }
            return Login(title: cells[0], username: user.map { cells[$0 + 1] }, totp: cells[index + 1])
        }
    }
}
