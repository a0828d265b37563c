import Arguments
import Config
import Context
import Forecast
import GetSearch
import Gets
import Names
import OpenVault
import Platform
import Support
import Terminal

enum Next {
    private static let count = Option("count", letter: "n", value: "N", "how many (10)")
    private static let from = Option("from", value: "TIME", "start here instead of now")
    private static let account = Option("account", letter: "a", value: "QUERY", .account, "only this account")
    private static let kind = Option(
        "kind", letter: "k", value: "NAME", .kind, repeats: true,
        "a kind, type or tier in place of the config's; may be repeated")
    private static let missing = Option("missing", "the first GET of each kind that your collection lacks")
    private static let workers = Option("workers", value: "N", "search on this many cores (all)")
    private static let reveal = Option("reveal", "also show accounts, kinds and digits")

    static let command = Command(
        "next", "say when the next GETs come",
        details: """
            Searches up to 100 years ahead, and marks the GETs that will not pop up.

            A coming GET is a future second factor: whoever knows its time, its account and its kind can log in
            then. So accounts, kinds and digits stay out of the table unless you ask.
            """,
        options: [count, from, account, kind, missing, workers, reveal, .json],
        examples: ["checkem next", "checkem next --kind pi --count 1 --reveal"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let chosenStart = try invocation.time(from)
        let chosenCount = try invocation.integer(count, in: 1...1_000_000_000)
        let pool = WorkerPool.foreground(
            workers: try invocation.integer(workers, in: Config.workerRange), kernel: try .chosen())
        let config = context.config()
        var query = GetQuery(kinds: try kinds(named: invocation.values(kind), in: config))
        query.start = chosenStart
        query.isOnePerKind = invocation.has(missing)
        query.reveals = invocation.has(reveal)
        query.namesAccounts = [reveal, account, .json].contains(where: invocation.has)
        try context.run { context in
            let vault = try context.open()
            query.account = try invocation.value(account).map(vault.account)
            let needsCollection = query.isOnePerKind || config.notify.cap != nil
            let collection = needsCollection ? try context.reported(context.collection()) : CatchCollection()
            if query.isOnePerKind {
                let lacking = Set(
                    collection.progress(in: config.catalogue).filter { $0.caught == 0 }.map(\.kind.name))
                query.kinds.removeAll { !lacking.contains($0.name) }
            }
            query.count = query.isOnePerKind ? min(chosenCount ?? .max, query.kinds.count) : chosenCount ?? 10
            let accounts = (query.account.map { [$0] } ?? vault.accounts).filter(\.canHaveGets)
            var listing = GetListing(query, among: accounts, now: context.now, asJSON: invocation.has(.json))
            let progress = ProgressBar("Searching")
            let isOutOfKinds = try vault.comingGets(
                query, under: Rules(config), caught: CaughtCodes(collection.catches),
                pausedUntil: context.pauseEnd(),
                using: pool
            ) { gets, fraction in
                for get in gets { try listing.add(get) }
                try listing.flush(clearing: progress)
                Console.endIfNobodyReads()
                progress.advance(to: fraction)
            }
            progress.hide()
            try listing.finish()
            if accounts.isEmpty {
                Console.note(
                    vault.accounts.isEmpty
                        ? "No accounts yet: try \"checkem add\""
                        : "Only timed codes of six digits or more have GETs")
            } else if query.kinds.isEmpty {
                Console.note(
                    query.isOnePerKind
                        ? "You have caught every kind that is on!" : "No kind is on: see \"checkem gets\"")
            } else if listing.count == 0 && isOutOfKinds {
                Console.note("Twins need two accounts with timed codes")
            } else if listing.count < query.count && !isOutOfKinds {
                Console.note("There are no more in the next 100 years")
            }
        }
    }

    private static func kinds(named names: [String], in config: Config) throws(Failure) -> [Kind] {
        guard !names.isEmpty else { return config.enabledKinds }
        let chosen = Set(try names.map(config.catalogue.kinds(named:)).joined().map(\.name))
        return config.catalogue.kinds.filter { chosen.contains($0.name) }
    }
}
