import Arguments
import Config
import Gets
import Platform
import Support
import Terminal
import Vault
import Workflows

enum CollectionCommand {
    private static let save = Option(
        "save", value: "FILE", .file, "write it to a new file, as --json prints it")
    private static let merge = Option(
        "merge", value: "FILE", .file, "take in the catches of a saved collection; - is standard input")

    static let command = Command(
        "collection", "show off the GETs that you have caught",
        details: """
            Click a GET's popup, run "collect", or use the code while it is live. A code counts for every kind that
            it belongs to.
            """,
        options: [.json, save, merge],
        examples: [
            "checkem collection", "checkem collection --save catches.json",
            "checkem collection --merge catches.json",
        ],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation) throws {
        try invocation.refuseTogether(.json, save, merge)
        let vault = Vault(.interactive)
        if let path = invocation.value(merge) { return try merge(InputFile(path: path), into: vault) }
        let collection = try vault.collection().reported()
        let progress = collection.progress(in: Config.loadOrDefaults().catalogue)
        let report = CollectionReport(catches: collection.catches, progress: progress)
        if let path = invocation.value(save) {
            try Files.writePrivately(Array((JSON.encode(report) + "\n").utf8), to: path, replacing: false)
            try Console.print(
                "Saved \(report.catches.count.counted("catch", plural: "catches")) to \(path.printable)")
        } else if invocation.has(.json) {
            try Console.print(json: report)
        } else {
            try show(progress, total: report.catches.count)
        }
    }

    @MainActor
    private static func merge(_ file: InputFile, into vault: Vault) throws {
        let bytes = try file.read()
        let catches: [Catch]
        do throws(Failure) {
            catches = try CollectionReport.catches(
                in: TextFile(bytes).reported(as: file.name), now: WallClock.now)
        } catch {
            throw error.at(file.name)
        }
        let new = try vault.merge(catches, now: WallClock.now)
        try Console.print(
            "Merged \(new.counted("new catch", plural: "new catches")); \((catches.count - new).grouped) already there"
        )
    }

    private static func show(_ progress: [CatchCollection.Progress], total: Int) throws(Failure) {
        var rows: [[Styled]] = []
        for tier in Tier.allCases {
            let kinds = progress.filter { $0.kind.tier == tier }
            rows += [
                [
                    tier.styled.adding(.bold),
                    Styled("\(kinds.count { $0.caught > 0 }) of \(kinds.count.counted("kind"))", .dim),
                ]
            ]
            rows += kinds.map(row) + [[]]
        }
        try Columns.print(rows)
        let kindsCaught = "\(progress.count { $0.caught > 0 }) of \(progress.count) kinds"
        try Console.print(
            styled: Styled(total.counted("catch", plural: "catches"), .bold) + " in all, \(kindsCaught)")
        guard let (kind, entry) = progress.rarest else {
            return try Console.print(
                "Click a GET's popup to collect it; \"checkem next\" says when one comes")
        }
        let day = LocalCalendar.system().format(entry.time, "%Y-%m-%d")
        try Console.print(
            styled: "Rarest: " + Styled(code: entry.code, kind: kind)
                + " (\(kind.name), \(kind.odds)) from \(entry.accountTitle), \(day)")
    }

    private static func row(_ progress: CatchCollection.Progress) -> [Styled] {
        let kind = progress.kind
        let isCaught = progress.caught > 0
        let mark = progress.caught == kind.codes.count ? "★" : isCaught ? "●" : "○"
        var seen: Set<String> = []
        let latest = progress.catches.reversed().map(\.code).filter { seen.insert($0).inserted }
        return [
            Styled("  \(mark) ", isCaught ? kind.tier.colour : .dim)
                + Styled(kind.name, isCaught ? .bold : .dim),
            Styled("\(progress.caught.grouped) of \(kind.codes.count.grouped)", isCaught ? [] : [.dim]),
            bar(Double(progress.caught) / Double(kind.codes.count), width: 10, style: kind.tier.colour),
            Styled(
                latest.prefix(3).joined(separator: " ") + (latest.count > 3 ? " …" : ""), kind.tier.colour),
        ]
    }
}
