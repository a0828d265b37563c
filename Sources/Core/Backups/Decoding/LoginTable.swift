import OTP
import Support

/// A password manager's CSV export, as written or as a spreadsheet saved it again.
struct LoginTable {
    /// One app's headings, in lower case and with letters only.
    struct Columns {
        let totp: String
        let title: String
        let username: String
        /// The column that tells a deleted entry, and how.
        var trash: (column: String, holds: @Sendable (String) -> Bool)?

        /// Looks for the header among the first lines, with each separator that spreadsheets use.
        func table(in text: String) -> LoginTable? {
            let head = String(decoding: text.utf8.prefix(16 << 10), as: UTF8.self)
            let lines = head.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            for (index, line) in lines.enumerated()
            where line.indices.contains(where: { line[$0...].starts(withAnyCase: "totp") }) {
                for separator in ",;\t|".utf8 {
                    var cells = CSV(String(Substring(line)), separator: separator)
                    let headings = cells.next()?.cells.map { $0.lowercased().filter(\.isLetter) } ?? []
                    guard headings.contains(totp), headings.contains(title) || headings.contains(username)
                    else { continue }
                    let body = String(
                        Substring(
                            text.utf8.dropFirst(
                                head.utf8.distance(from: head.startIndex, to: line.startIndex))))
                    return LoginTable(
                        columns: self, headings: headings, rows: CSV(body, separator: separator),
                        linesAbove: index)
                }
            }
            return nil
        }
    }

    let columns: Columns
    let headings: [String]
    /// From the header on.
    let rows: CSV
    let linesAbove: Int

    func read(into builder: inout BackupBuilder) throws {
        for row in rows.dropFirst() {
            let title = cell(columns.title, of: row).map { " (\($0.quoted))" } ?? ""
            // In a row whose cells have shifted, the title's column could hold a password.
            let place = "line \(row.line + linesAbove)\(row.cells.count == headings.count ? title : "")"
            try builder.add(at: place) { try account(in: row) }
        }
    }

    private func account(in row: CSV.Row) throws -> Account? {
        guard !row.isCutShort else {
            throw Failure("a quote is never closed, so the rest of the file is lost")
        }
        let strayURI =
            row.cells.count == headings.count
            ? nil : row.cells.first { $0.utf8.starts(withAnyCase: "otpauth:") }
        guard let totp = strayURI ?? cell(columns.totp, of: row) else { return nil }
        // Two exports joined into one file repeat the header.
        if totp.prefix(32).lowercased().filter(\.isLetter) == columns.totp { return nil }
        if let trash = columns.trash, cell(trash.column, of: row).map(trash.holds) == true {
            throw BackupBuilder.Trashed()
        }
        return try Login(
            title: cell(columns.title, of: row), username: cell(columns.username, of: row), totp: totp
        ).account()
    }

    private func cell(_ heading: String, of row: CSV.Row) -> String? {
        guard let index = headings.firstIndex(of: heading), index < row.cells.count else { return nil }
        let text = row.cells[index].trimmed
        return text.isEmpty ? nil : text
    }
}
