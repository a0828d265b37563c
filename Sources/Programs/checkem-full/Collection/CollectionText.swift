import Gets
import Platform
import Support
import Terminal
import Wording

/// The collection in a terminal.
@MainActor
extension CollectionView {
    private static var width: Int { min(TerminalMode.size.columns, 100) }

    /// Prints a line for each kind that has been caught, and lists the others.
    func printOverview() throws(Failure) {
        let found = progress.filter { $0.caught > 0 }
        guard let (kind, entry) = progress.rarest else {
            try Console.print(
                styled: Styled("Nothing caught yet", .bold) + ", with \(progress.count) kinds to find.")
            return try Console.print(
                "Click a GET's popup to collect it; \"checkem next\" says when one comes.")
        }
        try Console.print(
            styled: Styled(catches.count.counted("catch", plural: "catches"), .bold) + "  "
                + bar(Double(found.count) / Double(progress.count), width: 20, style: .yellow)
                + "  \(found.count) of \(progress.count) kinds")
        try Console.print(
            styled: "Rarest: " + Styled(code: entry.code, kind: kind)
                + " \(kind.label.text), \(accounts.chance(of: kind).text), \(story(of: entry))")
        let columns = Columns(fitting: found.map(row), rightAligned: [1])
        for tier in Tier.allCases {
            let kinds = progress.filter { $0.kind.tier == tier }
            try Console.print()
            try Console.print(
                styled: tier.styled.adding(.bold)
                    + Styled("  \(kinds.count { $0.caught > 0 }) of \(kinds.count.counted("kind"))", .dim))
            for caught in kinds where caught.caught > 0 {
                try Console.print(styled: columns.line(row(caught)))
            }
            let missing = kinds.filter { $0.caught == 0 }.map(\.kind.label.text)
            if !missing.isEmpty {
                try printWrapped(["To find:"] + missing.dropLast().map { $0 + "," } + missing.suffix(1))
            }
        }
    }

    /// A grid of a small kind's codes, and its latest catches.
    func printCodes(of progress: CatchCollection.Progress, missingOn days: [Int32: Int]) throws {
        let kind = progress.kind
        try Console.print(
            styled: Styled(kind.label.text, kind.tier.colour, .bold) + "  \(progress.score.text)"
                + (progress.isComplete ? Styled("  ★ complete", .yellow) : ""))
        try Console.print(
            styled: Styled(
                "\(kind.criterion.text) · \(kind.tier.rawValue) · \(accounts.chance(of: kind).text)", .dim))
        if kind.isSmall {
            try Console.print()
            try printGrid(of: progress, days)
        }
        guard !progress.catches.isEmpty else { return }
        try Console.print()
        try Columns.print(
            progress.catches.suffix(10).reversed().map {
                ["  " + Styled(code: $0.code, kind: kind), Styled(story(of: $0))]
            })
    }

    private func printGrid(of progress: CatchCollection.Progress, _ days: [Int32: Int]) throws {
        let missing = progress.missingCodes
        let cells = progress.kind.codes.map { code in
            let digits = code.padded(to: 6)
            guard missing.contains(code) else {
                return Styled("● \(digits)", progress.kind.tier.colour, .bold)
            }
            return "○ \(digits) "
                + Styled(
                    days[code].map { LocalCalendar.system().relativeDay(of: $0, now: now).text } ?? "", .dim)
        }
        let perLine = max(1, Self.width / ((cells.map(\.width).max() ?? 0) + 3))
        try Columns.print(
            stride(from: 0, to: cells.count, by: perLine).map {
                ["  " + cells[$0]] + cells[$0...].prefix(perLine).dropFirst()
            })
    }

    private func row(_ progress: CatchCollection.Progress) -> [Styled] {
        let kind = progress.kind
        var seen: Set<String> = []
        let latest = progress.catches.reversed().map(\.code).filter { seen.insert($0).inserted }
        return [
            Styled(progress.isComplete ? "  ★ " : "  ● ", kind.tier.colour) + Styled(kind.label.text, .bold),
            Styled(progress.score.text),
            kind.coincidence == nil
                ? bar(Double(progress.caught) / Double(kind.count), width: 10, style: kind.tier.colour) : "",
            Styled(
                latest.prefix(3).joined(separator: " ") + (latest.count > 3 ? " …" : ""), kind.tier.colour),
        ]
    }

    private func story(of entry: Catch) -> String {
        (isAnonymous ? "" : "from \(entry.accountTitle) ")
            + "on \(LocalCalendar.system().format(entry.time, "%Y-%m-%d"))"
    }

    private func printWrapped(_ phrases: [String]) throws(Failure) {
        var line = " "
        for phrase in phrases {
            if line.count + 1 + phrase.count >= Self.width {
                try Console.print(styled: Styled(line, .dim))
                line = " "
            }
            line += " " + phrase
        }
        try Console.print(styled: Styled(line, .dim))
    }
}
