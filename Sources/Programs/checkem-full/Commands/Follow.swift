import Arguments
import BackupPolicy
import Backups
import Context
import Formats
import Merging
import Names
import PhoneSync
import Platform
import Support
import Terminal
import Wording

enum Follow {
    private static let off = Option("off", "stop following FOLDER, or all; the accounts stay")
    private static let yes = Option(
        "yes", letter: "y", "do not ask what to leave out, and remove what the phone has deleted")
    private static let all = Option("all", "take the accounts that were left out before")
    private static let without = Option(
        "without", value: "QUERY", repeats: true, "leave this account out for good")
    private static let withoutGroup = Option(
        "without-group", value: "GROUP", repeats: true, "leave this group out for good")
    private static let dryRun = Option(
        "dry-run", letter: "n", "say what following FOLDER would bring, and change nothing")

    static let command = Command(
        "follow", "keep in step with a phone's backups, or catch up now",
        details: """
            FOLDER is where a sync program brings the automatic backups of Aegis, Ente Auth or Stratum, or another
            machine's. After one password, checkemd applies each new one. Nothing is ever written into that folder.
            To change what is left out, follow the folder again.
            """,
        operands: [Operand("FOLDER", .optional, .file)],
        options: [without, withoutGroup, all, dryRun, .passwordStdin, off, yes, .json],
        examples: [
            "checkem follow ~/Sync/Aegis", "checkem follow ~/Sync/Aegis --without-group Banks",
            "checkem follow",
        ], action: run)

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
        guard
            folder != nil && !invocation.has(off)
                || ![without, withoutGroup, all, dryRun].contains(where: invocation.has)
        else {
            throw Misuse("--without, --without-group, --all and --dry-run go with a FOLDER to follow")
        }
        if invocation.has(off) { return try stop(folder, in: context, asJSON: invocation.has(.json)) }
        let chosen = try folder.map { try preview(of: $0, invocation, context) }
        if let chosen, invocation.has(dryRun) {
            return try print(chosen, asJSON: invocation.has(.json), context)
        }
        let outcome = try context.run { context in
            try showingProgress("Storing") { progress in
                try chosen.map { try Following(context).start($0, progress: progress) }
                    ?? Following(context).catchUp(progress: progress)
            }
        }
        if let chosen { Console.note("Following \(Paths.abbreviated(chosen.folder))") }
        let showsNames = !context.dependencies.isSeenByOthers()
        for entry in outcome.skipped where showsNames {
            Console.warn("left out \(entry.location.text): \(entry.failure.message)")
        }
        if showsNames, let gaps = outcome.news.gapSentence(naming: 5) { Console.warn(gaps.text) }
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
            try Console.print(news.amounts.list.text)
        } else if invocation.has(.json) {
            try Console.print(json: Document(news, held: showsNames ? held.map(\.title) : []))
        } else if !news.isEmpty || failures.isEmpty {
            let sentences = news.sentences(naming: 5).map(\.text)
            try Console.print(
                sentences.isEmpty ? "Nothing new from the phone" : sentences.joined(separator: "\n"))
        }
        if !news.disputed.isEmpty { Console.hint(Remedy.settleKeys.hint) }
        if folder != nil { try Status.hintIfStopped("new backups are applied only while checkemd runs") }
        failures.forEach(Console.report)
        if !failures.isEmpty { throw AlreadyReported() }
    }

    /// Asks for the password, and on a terminal what to leave out.
    @MainActor
    private static func preview(of folder: String, _ invocation: Invocation, _ context: Context) throws
        -> FollowPreview
    {
        try context.run { try Following($0).check(folder: folder) }
        let password = try invocation.password(of: "the phone's backups")
        var preview = try context.run { try Following($0).preview(folder: folder, password: password) }
        preview.notices.map(\.text).forEach(Console.note)
        let isAsking =
            Console.isInteractive && (invocation.has(all) || !preview.chosen.isEmpty)
            && ![yes, dryRun, .passwordStdin].contains(where: invocation.has)
        if invocation.has(all) {
            preview.exclusions = Exclusions()
        }
        for query in invocation.values(without) { try preview.leaveOut(account: query) }
        for group in invocation.values(withoutGroup) { try preview.leaveOut(group: group) }
        guard isAsking else { return preview }
        if !context.dependencies.isSeenByOthers() {
            Console.note(
                "These will come:"
                    + preview.chosen.map { "\n  \($0.title)  \($0.groups.joined(separator: ", ").printable)" }
                    .joined())
        }
        while true {
            let question =
                "An account or a group to leave out, or Enter to take \(preview.chosen.count.counted("account")):"
            guard let answer = try Prompt.line(question) else { throw Failure("nothing was changed") }
            guard !answer.isEmpty else { return preview }
            let isGroup = preview.newcomers.contains { $0.isIn(group: answer) }
            do { try isGroup ? preview.leaveOut(group: answer) : preview.leaveOut(account: answer) } catch {
                Console.warn(of: error)
            }
        }
    }

    @MainActor
    private static func print(_ preview: FollowPreview, asJSON: Bool, _ context: Context) throws {
        let titles = context.dependencies.isSeenByOthers() ? [] : preview.chosen.map(\.title)
        guard !asJSON else { return try Console.print(json: ["added": titles]) }
        let leftOut = preview.newcomers.count - preview.chosen.count
        let summary =
            "Would add \(preview.chosen.count.counted("account")); \(preview.alreadyHere) already there, \(leftOut) left out"
        try Console.print((titles + [summary]).joined(separator: "\n"))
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
