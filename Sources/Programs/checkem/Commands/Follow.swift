import Arguments
import BackupPolicy
import Backups
import Context
import Formats
import Names
import PhoneSync
import Platform
import Support
import Terminal
import Wording

enum Follow {
    private static let off = Option("off", "stop following FOLDER, or all; the accounts stay")
    private static let yes = Option("yes", letter: "y", "remove what the phone has deleted, however many")

    static let command = Command(
        "follow", "keep in step with a phone's Aegis backups, or catch up now",
        details: """
            FOLDER is where Syncthing or Nextcloud brings Aegis's automatic backups, or another machine's.
            After one password,
            checkemd applies each new one. Nothing is ever written into that folder.
            """,
        operands: [Operand("FOLDER", .optional, .file)], options: [.passwordStdin, off, yes, .json],
        examples: ["checkem follow ~/Sync/Aegis", "checkem follow"], action: run)

    private struct Document: Encodable {
        let added: [String]
        let changed: [String]
        let removed: [String]
        let held: [String]
        let disputed: [String]

        init(_ news: PhoneNews = PhoneNews(), held: [String] = []) {
            added = news.added
            changed = news.changed
            removed = news.removed
            self.held = held
            disputed = news.disputed
        }
    }

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let folder = invocation.operands.first.map(Paths.expanded)
        guard !invocation.has(.passwordStdin) || folder != nil && !invocation.has(off) else {
            throw Misuse("--password-stdin goes with a FOLDER to follow; catching up needs no password")
        }
        if invocation.has(off) { return try stop(folder, in: context, asJSON: invocation.has(.json)) }
        if let folder {
            try context.run { try Following($0).check(folder: folder) }
            let password = try invocation.password(of: "the phone's backups")
            try context.run { try Following($0).start(folder: folder, password: password) }
            Console.note("Following \(Paths.abbreviated(folder))")
        }

        let outcome = try context.run { try Following($0).catchUp() }
        let showsNames = !context.dependencies.isSeenByOthers()
        for entry in outcome.skipped where showsNames {
            Console.warn("left out \(entry.location.text): \(entry.failure.message)")
        }
        var news = outcome.news
        var held = outcome.held
        var failures = outcome.failures
        if !held.isEmpty,
            let isRemoving = try invocation.has(yes) ? true : ask(about: held, naming: showsNames)
        {
            let answered = try context.run { try Following($0).answer(about: held, removing: isRemoving) }
            news.append(answered.news)
            failures += answered.failures.filter { !failures.contains($0) }
            held = []
        }
        if !held.isEmpty, let question = outcome.failure { failures.append(question) }

        if !showsNames && !news.isEmpty {
            try Console.print(news.amounts.list)
        } else if invocation.has(.json) {
            try Console.print(json: Document(news, held: showsNames ? held.map(\.title) : []))
        } else if !news.isEmpty || failures.isEmpty {
            try Console.print(
                news.isEmpty
                    ? "Nothing new from the phone"
                    : news.sentences(naming: 5).map(\.text).joined(separator: "\n"))
        }
        if folder != nil { try Status.hintIfStopped("new backups are applied only while checkemd runs") }
        failures.forEach(Console.report)
        if !failures.isEmpty { throw AlreadyReported() }
    }

    /// Asks whether to remove the held accounts. Returns nil without a terminal.
    @MainActor
    private static func ask(about held: [AccountInfo], naming: Bool) throws -> Bool? {
        guard Console.isInteractive else { return nil }
        if naming { Console.note("These are gone from the phone:" + held.map { "\n  \($0.title)" }.joined()) }
        return try Prompt.confirm("Remove \(held.count.counted("account")) here too?")
    }

    @MainActor
    private static func stop(_ folder: String?, in context: Context, asJSON: Bool) throws {
        let stopped = try context.run { try Following($0).stop(folder: folder) }
        if let folder, stopped.isEmpty { throw Failure("\(Paths.abbreviated(folder)) is not being followed") }
        if asJSON { return try Console.print(json: Document()) }
        let names = stopped.map(\.printable).joined(separator: ", ")
        try Console.print(
            stopped.isEmpty
                ? "No folder was being followed" : "No longer following \(names); the accounts stay")
    }
}
