import Arguments
import Config
import Context
import Forecast
import GetSearch
import Gets
import Platform
import Support
import Terminal
import Vault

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
        var kinds = try kinds(named: invocation.values(kind), in: config)
        let all = try context.accounts()
        if [account, kind, missing, reveal, .json].contains(where: invocation.has) {
            try context.vault.lock.requirePassword()
        }
        let accounts = try invocation.value(account).map { [try all.chosen(by: $0)] } ?? all
        let needsCollection = invocation.has(missing) || config.notify.cap != nil
        let collection =
            needsCollection ? try context.reported(context.vault.collection()) : CatchCollection()
        if invocation.has(missing) {
            let lacking = Set(
                collection.progress(in: config.catalogue).filter { $0.caught == 0 }.map(\.kind.name))
            kinds.removeAll { !lacking.contains($0.name) }
        }

        let start = chosenStart ?? context.now
        let request = SearchRequest(
            GetJudge(table: GetTable(kinds), accounts: all, calendar: .system()), of: accounts, from: start)
        let wanted = invocation.has(missing) ? min(chosenCount ?? .max, kinds.count) : chosenCount ?? 10
        var listing = GetListing(
            request: request, now: context.now, asJSON: invocation.has(.json),
            revealing: invocation.has(reveal),
            namesAccounts: invocation.has(reveal) || invocation.has(account))
        let now = context.now
        var forecast = PopupForecast(
            rules: Rules(config), accounts: all, caught: CaughtCodes(collection.catches),
            pause: context.pauseEnd().map { now..<$0 }, calendar: .system(), pool: pool)
        // One account has no twin, and waiting for it would take the whole hundred years.
        var unseen = GetTable(kinds.filter { all.meanWait(for: $0) != nil })
        let progress = ProgressBar("Searching")
        try pool.run(request) { batch in
            for get in batch.gets where listing.count < wanted {
                guard let get = invocation.has(missing) ? get.first(of: &unseen) : get else { continue }
                try listing.add(get, silence: forecast.silence(of: get))
            }
            try listing.flush(clearing: progress)
            Console.endIfNobodyReads()
            progress.advance(
                to: max(
                    Double(listing.count) / Double(max(wanted, 1)),
                    Double(batch.searchedUntil - start) / Double(SearchRequest.reach)))
            return listing.count < wanted && !unseen.kinds.isEmpty
        }
        progress.hide()
        try listing.finish()
        if request.accounts.isEmpty {
            Console.note(
                all.isEmpty
                    ? "No accounts yet: try \"checkem add\""
                    : "Only timed codes of six digits or more have GETs")
        } else if kinds.isEmpty {
            Console.note(
                invocation.has(missing)
                    ? "You have caught every kind that is on!" : "No kind is on: see \"checkem gets\"")
        } else if listing.count == 0 && unseen.kinds.isEmpty {
            Console.note("Twins need two accounts with timed codes")
        } else if listing.count < wanted && !unseen.kinds.isEmpty {
            Console.note("There are no more in the next 100 years")
        }
    }

    private static func kinds(named names: [String], in config: Config) throws(Failure) -> [Kind] {
        guard !names.isEmpty else { return config.enabledKinds }
        let chosen = Set(try names.map(config.catalogue.kinds(named:)).joined().map(\.name))
        return config.catalogue.kinds.filter { chosen.contains($0.name) }
    }
}

extension Get {
    /// This GET as the rarest of the `unseen` kinds that it belongs to, all of which it then accounts for.
    fileprivate func first(of unseen: inout GetTable) -> Get? {
        guard let kind = unseen.kind(of: code, being: self.kind.coincidence) else { return nil }
        unseen = GetTable(unseen.kinds.filter { !$0.contains(code) && $0 != self.kind })

        return Get(account: account, time: time, code: code, kind: kind)
    }
}
