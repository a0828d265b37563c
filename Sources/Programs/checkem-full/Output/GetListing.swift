import Forecast
import Gets
import Names
import Platform
import Support
import Terminal
import Wording

/// Prints GETs as they are found, as a table or as one JSON array, and keeps none of them.
struct GetListing {
    /// The columns to keep free for saying that a GET will not pop up.
    private static let roomForSilence = 10

    private(set) var count = 0
    private let asJSON: Bool
    private let calendar = LocalCalendar.system()
    private let now: Int
    private let headings: [Styled]
    private let columns: Columns
    private var unwritten = ""

    init(_ query: GetQuery, among accounts: [AccountInfo], now: Int, asJSON: Bool) {
        self.now = now
        self.asJSON = asJSON
        func row(_ when: Styled, _ wait: Styled, _ account: Styled, _ tier: Styled, _ secrets: Styled...)
            -> [Styled]
        {
            [when, wait] + (query.namesAccounts ? [account] : []) + [tier] + (query.reveals ? secrets : [])
        }
        headings = row("WHEN", "IN", "ACCOUNT", "TIER", "CODE", "KIND").map { $0.adding(.dim) }
        // The rows are not known yet, so the columns fit the widest that could come.
        let stamp = Styled(calendar.stamp(now))
        let accounts = accounts.map {
            row("", "", Styled($0.title), "", Styled(0.padded(to: $0.digits)))
        }
        let kinds = query.kinds.map {
            row(stamp, "120 minutes", "", "ultra-rare", "", Styled($0.name)) + ["?"]
        }
        columns = Columns(fitting: [headings] + accounts + kinds, rightAligned: [1])
            .shrinking(query.namesAccounts ? [2] : [], spare: Self.roomForSilence)
    }

    mutating func add(_ get: ComingGet) throws {
        defer { count += 1 }
        if asJSON {
            let row = Row(
                time: get.time, id: get.account?.id, issuer: get.account?.issuer, name: get.account?.name,
                tier: get.tier.rawValue, kind: get.revealed?.kind.name, code: get.revealed?.code,
                silenced: get.silence?.rawValue)
            unwritten += (count == 0 ? "[\n  " : ",\n  ") + (try JSON.encode(row, style: .line))
            return
        }
        let wait =
            get.time > now ? spoken(seconds: Double(get.time - now)) : get.expiry > now ? "now!" : "past"
        var cells = [Styled(calendar.stamp(get.time)), Styled(wait), get.tier.styled]
        if let account = get.account { cells.insert(Styled(account.title), at: 2) }
        if let (kind, code) = get.revealed { cells += [Styled(code: code, kind: kind), Styled(kind.name)] }
        cells.append(Styled(get.silence.map { "no popup: \($0.reason)" } ?? "", .dim))
        for line in (count == 0 ? [headings] : []) + [cells] {
            unwritten += columns.line(line).rendered() + "\n"
        }
    }

    mutating func flush(clearing progress: ProgressBar) throws(Failure) {
        guard !unwritten.isEmpty else { return }
        progress.hide()
        try Console.write(Array(unwritten.utf8))
        unwritten = ""
    }

    func finish() throws(Failure) { if asJSON { try Console.print(count == 0 ? "[]" : "\n]") } }

    private struct Row: Encodable {
        let time: Int
        let id: String?, issuer: String?, name: String?, tier: String
        let kind: String?, code: String?, silenced: String?
    }
}

extension PopupForecast.Silence {
    fileprivate var reason: String {
        switch self {
        case .off: "its kind is off"
        case .muted: "muted"
        case .paused: "paused"
        case .dailyBest: "not the best of its hour"
        case .quietHours: "quiet hours"
        }
    }
}
