import Arguments
import Config
import Context
import Forecast
import Gets
import Icons
import OpenVault
import Platform
import Support
import Terminal
import Wording

enum CollectionCommand {
    private static let save = Option(
        "save", value: "FILE", .file, "write it to a new file, as --json prints it")
    private static let merge = Option(
        "merge", value: "FILE", .file, "take in the catches of a saved collection; - is standard input")

    private static let card = Option(
        "card", value: "FILE", .file, "make a picture to share, as PNG or SVG; - is standard output")
    private static let wall = Option(
        "wall", value: "FILE", .file, "make a picture of every rare code, lit if it is caught, as PNG or SVG")
    private static let line = Option("line", "print a few characters to paste into a chat")
    private static let anonymous = Option(
        "anonymous", "name no account, and show no code that is still valid")

    static let command = Command(
        "collection", "show off the GETs that you have caught",
        details: """
            Click a GET's popup, run "collect", or use the code while it is live. A code counts for every kind that
            it belongs to.

            With a KIND, it shows that kind's codes, and the day on which each missing one next comes. With --card or
            --line, a KIND or the digits of a catch pick one catch. Both are always anonymous.
            """,
        operands: [Operand("KIND", .optional, .kind)],
        options: [.json, card, wall, line, .force, anonymous, save, merge],
        examples: [
            "checkem collection", "checkem collection stairs", "checkem collection --card collection.png",
            "checkem collection pi --card pi.png", "checkem collection --save catches.json",
        ],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        try invocation.refuseTogether(.json, save, merge, card, wall, line)
        try invocation.refuseTogether(anonymous, merge)
        let subject = invocation.operands.first
        guard subject == nil || ![.json, save, merge, wall].contains(where: invocation.has) else {
            throw Misuse("--json, --save, --merge and --wall are for the whole collection, and take no KIND")
        }
        if let path = invocation.value(merge) { return try merge(InputFile(path: path), in: context) }
        let isAnonymous = [anonymous, card, wall, line].contains(where: invocation.has)
        let view = try context.run {
            try CollectionView($0, isAnonymous: isAnonymous, isDrawn: !invocation.has(save))
        }
        if let path = invocation.value(card) {
            try write(view.card(of: subject), to: path, force: invocation.has(.force))
        } else if let path = invocation.value(wall) {
            try write(Card(of: Wall(view.catches)), to: path, force: invocation.has(.force))
        } else if invocation.has(line) {
            try Console.print(view.chatLine(of: subject))
        } else if let path = invocation.value(save) {
            try Files.writePrivately(
                Array((JSON.encode(view.report) + "\n").utf8), to: path, replacing: invocation.has(.force))
            try Console.print(
                "Saved \(view.catches.count.counted("catch", plural: "catches")) to \(path.printable)")
        } else if invocation.has(.json) {
            try Console.print(json: view.report)
        } else if let subject {
            let progress = try view.progress(named: subject)
            let isDated = progress.kind.isSmall && !view.isAnonymous
            let days =
                isDated ? try context.run { try $0.open(quietly: true).days(of: progress.missingCodes) } : [:]
            try view.printCodes(of: progress, missingOn: days)
        } else {
            try view.printOverview()
        }
    }

    @MainActor
    private static func write(_ card: Card, to path: String, force: Bool) throws {
        guard ![".jpg", ".jpeg", ".pdf", ".gif", ".webp"].contains(where: path.lowercased().hasSuffix) else {
            throw Misuse("the picture is a PNG or an SVG, so the name should end in .png or .svg")
        }
        let destination = try Destination(path, force: force)
        try destination.write(card.bytes(forFileNamed: path))
        Console.note("Wrote the card to \(destination.name)")
    }

    @MainActor
    private static func merge(_ file: InputFile, in context: Context) throws {
        let bytes = try file.read()
        let catches: [Catch]
        do throws(Failure) {
            catches = try CollectionReport.catches(
                in: String(text: bytes), now: context.now)
        } catch {
            throw error.at(file.name)
        }
        let new = try context.run { try $0.merge(catches) }
        try Console.print(
            "Merged \(new.counted("new catch", plural: "new catches")); \((catches.count - new).grouped) already there"
        )
    }

}
