import Config
import Gets
import Identity
import Names
import OpenVault
import Support
import Terminal

/// What `watch` shows and how it answers keys. It reads no clock and touches no terminal.
struct WatchScreen {
    enum Response {
        case redraw
        case copy(AccountInfo)
        case suspend, quit
    }

    var vault: OpenVault?
    var rules = Rules(Config())
    /// Why there is no list. It is shown in the list's place.
    var fault: String?
    /// A message that is shown in place of the key hints, until the next key.
    var message: Styled?
    var isShared = false
    private var filter = ""
    private var selection = 0

    private var matches: [AccountInfo] { (try? vault?.listing(filter)) ?? [] }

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
    func lines(at time: Int, rows: Int, columns: Int) -> [Styled] {
        let matches = matches
        let room = max(rows - 4, 1)
        let selected = selected(among: matches)
        let top = max(0, min(selected - room / 2, matches.count - room))
        let shown = matches.dropFirst(top).prefix(room)
        var cells = cells(for: Array(shown), at: time, isWide: columns >= 60)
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
                Styled("  " + (fault ?? emptiness), .dim)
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

    private func selected(among matches: [AccountInfo]) -> Int { max(0, min(selection, matches.count - 1)) }

    private var emptiness: String {
        guard let vault else { return "" }
        if vault.accounts.isEmpty { return "No accounts yet" }
        return !filter.trimmed.isEmpty ? "Nothing matches" : isShared ? "Type to find an account" : ""
    }

    /// A code that the vault withholds, or cannot make, is drawn as dots.
    private func cells(for accounts: [AccountInfo], at time: Int, isWide: Bool) -> [[Styled]] {
        let vault = rules.config.privacy.hidesCodes ? nil : vault
        let kinds = (try? vault?.kinds(of: accounts, at: time, under: rules)) ?? [:]
        return accounts.map { account in
            let title = Styled(account.title)
            let dots = Styled.hiddenCode(digits: account.digits)
            guard account.scheme != .hotp else {
                return [title, dots, "", Styled("#\(account.counter)", .dim)]
            }
            let kind = kinds[account.id]
            let code = (try? vault?.code(of: account, at: time)).map { Styled(code: $0, kind: kind) } ?? dots
            let left = account.window(at: time).upperBound - time
            let seconds = Styled("\(left)s").fitted(to: "\(account.period)s".count, alignRight: true)
            guard isWide else { return [title, code, "", seconds] }
            let countdown = bar(
                Double(left) / Double(account.period), width: 10, style: left <= 5 ? .red : .green)
            let next = (try? vault?.code(of: account, at: time + account.period)).map {
                Styled("next \($0)", .dim)
            }
            return [title, code, countdown, seconds] + (next.map { [$0, kind?.styledTitle ?? ""] } ?? [])
        }
    }
}
