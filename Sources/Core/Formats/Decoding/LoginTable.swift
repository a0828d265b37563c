import Accounts
import Support

/// Any password manager's CSV export that has a header, as written or as a spreadsheet saved it again.
struct LoginTable {
    private enum Column: CaseIterable {
        case key, title, username, folder, favourite, password, address

        /// The column's headings, in lower case and with letters only. The first with a value in the row wins.
        var headings: [String] {
            switch self {
            case .key:
                [
                    "totp", "logintotp", "otpauth", "otpurl", "otpsecret", "otp", "onetimepassword",
                    "totpsecret",
                ]
            case .title: ["title", "name"]
            case .username: ["username", "loginusername", "email", "login"]
            case .folder: ["folder", "group", "grouping", "vault", "category"]
            case .favourite: ["favorite", "favourite", "fav"]
            case .address: ["url", "loginuri", "website", "uri"]
            case .password: ["password", "loginpassword"]
            }
        }
    }

    private let headings: [String]
    /// The rows, starting with the header.
    private let rows: CSV
    private let linesAbove: Int
    /// The text above the header.
    let textAbove: String

    /// Looks for the header among the first lines, with each separator that spreadsheets use.
    init?(_ text: String) {
        let head = text.utf8.prefix(16 << 10)
        let lines = head.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        for (index, line) in lines.enumerated() {
            let words = String(decoding: line, as: UTF8.self)
            for separator in CSV.separators where line.contains(separator) {
                var cells = CSV(words, separator: separator)
                let headings = cells.next()?.cells.map(Self.heading) ?? []
                guard Self.isHeader(headings) else { continue }
                self.headings = headings
                rows = CSV(String(Substring(text.utf8[line.startIndex...])), separator: separator)
                linesAbove = index
                textAbove = String(Substring(text.utf8[..<line.startIndex]))
                return
            }
        }
        return nil
    }

    private static func heading(_ cell: String) -> String { cell.prefix(64).lowercased().filter(\.isLetter) }

    /// Whether a row is a header: it names an account column and a key column. Tools that decode a Google
    /// Authenticator transfer write a secret and the whole URI instead of the latter.
    private static func isHeader(_ headings: [String]) -> Bool {
        let isNamed = (Column.title.headings + Column.username.headings).contains(where: headings.contains)
        let hasWholeURIs =
            headings.contains("secret") && (headings.contains("url") || headings.contains("uri"))
        return isNamed && (Column.key.headings.contains(where: headings.contains) || hasWholeURIs)
    }

    func read(into builder: inout ImportBuilder) throws {
        for row in rows.dropFirst() {
            try builder.add(at: place(of: row), from: snippets(of: row)) { try entry(in: row) }
        }
        for row in rows {
            for snippet in snippets(of: row) { try builder.sweep(snippet, at: place(of: row)) }
        }
    }

    private func place(of row: CSV.Row) -> Message {
        // In a row whose cells have shifted, the title's column could hold a password.
        let title = row.cells.count == headings.count ? cell(.title, of: row) : nil
        return .line(row.line + linesAbove).titled(title?.quoted)
    }

    private func snippets(of row: CSV.Row) -> [Snippet] {
        row.cells.enumerated().map { Snippet(text: $1, label: $0 < headings.count ? headings[$0] : "") }
    }

    private func entry(in row: CSV.Row) throws -> Entry? {
        guard !row.isCutShort else { throw Failure.openQuote }
        // Two exports joined into one file repeat the header.
        guard !Self.isHeader(row.cells.map(Self.heading)), var login = try login(in: row) else { return nil }
        login.isFavourite = ["1", "true", "yes"].contains(cell(.favourite, of: row)?.lowercased())
        for name in Login.settingNames { login.settings[name] = text(under: name, of: row) }
        // In a row whose cells have shifted, that column could hold a password.
        if row.cells.count == headings.count { login.addresses = [cell(.address, of: row)] }
        login.folder = cell(.folder, of: row)
        if headings.contains("group") { KeePass.file(&login, under: login.folder ?? "") }
        let entry = try login.entry()
        return isFromBitwardenAuthenticator ? Bitwarden.withoutHTMLEscapes(entry) : entry
    }

    private func login(in row: CSV.Row) throws(Failure) -> Login? {
        if row.cells.count > headings.count { return try login(inOverlong: row) }
        guard let key = cell(.key, of: row) ?? row.cells.first(where: Self.isAccountURI) else {
            let isShort = row.cells.count <= index(of: .key) ?? 0
            guard !isShort || !row.cells.contains(where: KeyShape.isKey) else {
                throw .badInput(
                    "it has fewer cells than the header, so its key cannot be told from its password")
            }
            guard text(under: "secret", of: row) == nil else {
                throw .badInput("it has a secret, but no URI to say how its codes are made")
            }
            return nil
        }
        // In a transfer decoder's table, "name" is the account's name, which the URI already has.
        guard index(of: .key) != nil else { return Login(totp: key) }
        return Login(title: cell(.title, of: row), username: cell(.username, of: row), totp: key)
    }

    /// Reads a row with more cells than the header. Either an unquoted separator has shifted them, or the app
    /// writes extra cells.
    private func login(inOverlong row: CSV.Row) throws(Failure) -> Login? {
        // In the key's own column, a Steam URI is an account and not a link to a game, however short its key.
        let keyColumn = index(of: .key).flatMap { URIFinder.isURI(row.cells[$0]) ? $0 : nil }
        guard let start = row.cells.firstIndex(where: Self.isAccountURI) ?? keyColumn else {
            let keys = row.cells.filter(KeyShape.occurs).map(\.trimmed)
            guard !keys.isEmpty || cell(.key, of: row) != nil else { return nil }
            guard keys.count == 1, keys[0] == cell(.key, of: row) else {
                throw .badInput(
                    "it has more cells than the header, so its key cannot be told from its password")
            }
            return Login(title: cell(.title, of: row), username: cell(.username, of: row), totp: keys[0])
        }
        // The separator may have stood in the URI itself.
        let end =
            row.cells[start...].lastIndex { $0.contains("=") && $0.contains(where: "?&".contains) } ?? start
        let uri = row.cells[start...end].joined(separator: ", ")
        let shift = start - (index(of: .key) ?? start)
        guard shift != 0 else {
            return Login(title: cell(.title, of: row), username: cell(.username, of: row), totp: uri)
        }
        guard shift > 0, index(of: .password) == nil, let title = index(of: .title), title + shift < start
        else {
            return Login(title: cell(.title, of: row), totp: uri)
        }
        return Login(title: row.cells[title...title + shift].joined(separator: ", "), totp: uri)
    }

    /// Whether a cell is an account's URI, and not a link that starts a game, such as `steam://run/440`.
    static func isAccountURI(_ cell: String) -> Bool {
        let isSteam = cell.utf8.starts(withAnyCase: "steam:")
        return URIFinder.isURI(cell) && (!isSteam || (try? Entry(uri: cell))?.warnings.isEmpty == true)
    }

    private var isFromBitwardenAuthenticator: Bool {
        headings.contains("logintotp") && index(of: .password) == nil
    }

    private func index(of column: Column) -> Int? {
        column.headings.lazy.compactMap(headings.firstIndex).first
    }

    private func cell(_ column: Column, of row: CSV.Row) -> String? {
        column.headings.lazy.compactMap { text(under: $0, of: row) }.first
    }

    private func text(under heading: String, of row: CSV.Row) -> String? {
        guard let index = headings.firstIndex(of: heading), index < row.cells.count else { return nil }
        let text = row.cells[index].trimmed
        return text.isEmpty ? nil : text
    }
}
