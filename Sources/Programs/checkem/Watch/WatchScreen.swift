import Accounts
import Gets
import Support
import Terminal

/// What `watch` shows and how it answers keys. It reads no clock and touches no terminal.
struct WatchScreen {
    enum Response {
        case redraw
        case copy(Account)
        case suspend, quit
    }

    var accounts: [Account] = []
    var table = GetTable([])
    let calendar = LocalCalendar.system()
    /// In place of the list: why there is none.
    var fault: String?
    /// In place of the key hints, until the next key.
    var message: Styled?
    var hidesCodes = false
    var isShared = false
    private var filter = ""
    private var selection = 0

    private var matches: [Account] { accounts.ranked(by: filter) }

    mutating func press(_ key: Key) -> Response {
        message = nil
        switch key {
        case .character(let character):
            filter = filter + String(character)
            selection = 0
        case .backspace:
            filter = String(filter.dropLast())
            selection = 0
        case .escape where filter.isEmpty, .quit: return .quit
        case .escape, .clearLine:
            filter = ""
            selection = 0
        case .up: selection -= 1
        case .down: selection += 1
        case .pageUp: selection -= 10
        case .pageDown: selection += 10
        case .suspend: return .suspend
        case .enter: return matches.dropFirst(selected(among: matches)).first.map(Response.copy) ?? .redraw
        }
        selection = selected(among: matches)
        return .redraw
    }

    /// Exactly `rows` lines of exactly `columns`.
    func lines(at time: Int, rows: Int, columns: Int) throws(Failure) -> [Styled] {
        let matches = matches
        let room = max(rows - 4, 1)
        let selected = selected(among: matches)
        let top = max(0, min(selected - room / 2, matches.count - room))
        let shown = matches.dropFirst(top).prefix(room)
        let kinds = try GetJudge(table: table, accounts: accounts, calendar: calendar).liveKinds(at: time)
        var cells = try shown.map { account throws(Failure) in
            try self.cells(for: account, kind: kinds[account.id], at: time, isWide: columns >= 60)
        }

        // The account's column gives way, so that a code is never what gets cut.
        let rest = Columns(fitting: cells).width - (cells.map { $0[0].width }.max() ?? 0)
        let titleWidth = max(4, min(cells.map { $0[0].width }.max() ?? 0, columns - 2 - rest))
        for index in cells.indices { cells[index][0] = cells[index][0].fitted(to: titleWidth) }
        if cells.indices.contains(selected - top) {
            cells[selected - top][0] = cells[selected - top][0].adding(.reverse)
        }
        let layout = Columns(fitting: cells, rightAligned: [3])
        var list = cells.enumerated().map { ($0 + top == selected ? "› " : "  ") + layout.line($1) }
        if list.isEmpty {
            list = [
                Styled("  " + (fault ?? (accounts.isEmpty ? "No accounts yet" : "Nothing matches")), .dim)
            ]
        }

        let header =
            Styled(Product.name, .bold) + "  "
            + (filter.isEmpty ? Styled("type to filter", .dim) : Styled(filter, .cyan))
        let notice: Styled = isShared ? Styled("  Codes are hidden while the screen is shared", .yellow) : ""
        let footer = message ?? Styled("↑↓ choose · Enter copy · Esc quit", .dim)
        let all = [header, notice] + list + Array(repeating: "", count: room - list.count + 1) + [footer]
        return (rows < all.count ? list : all).prefix(rows).map { $0.fitted(to: columns) }
    }

    private func selected(among matches: [Account]) -> Int { max(0, min(selection, matches.count - 1)) }

    private func cells(for account: Account, kind: Kind?, at time: Int, isWide: Bool) throws(Failure)
        -> [Styled]
    {
        let credential = account.credential
        let code = Styled(code: try account.code(at: time), kind: kind)
        let known = [
            Styled(account.title),
            hidesCodes || credential.scheme == .hotp ? .hiddenCode(digits: credential.digits) : code,
        ]
        guard credential.scheme != .hotp else { return known + ["", Styled("#\(account.counter)", .dim)] }
        let left = credential.window(at: time).upperBound - time
        let seconds = Styled("\(left)s").fitted(to: "\(credential.period)s".count, alignRight: true)
        guard isWide else { return known + ["", seconds] }
        let countdown = bar(
            Double(left) / Double(credential.period), width: 10, style: left <= 5 ? .red : .green)
        guard !hidesCodes else { return known + [countdown, seconds] }
        let next = Styled("next \(try account.code(at: time + credential.period))", .dim)
        return known + [countdown, seconds, next, kind?.styledTitle ?? ""]
    }
}
