import Accounts
import Crypto
import Gets
import Support

/// The work of a search, cut into slices of time.
extension SearchRequest {
    /// The seconds that a worker takes on at once: a millisecond or two of work, but long enough to pay
    /// for setting up each account, and short enough that a table of common codes cannot fill the memory.
    var sliceLength: Int {
        guard !isFutile else { return max(times.count, 1) }
        let scanned = seeksTwins ? judge.accounts : accounts
        let codes = min(max(32_768, 512 * scanned.count), 4096 * Kind.allCodes / max(table.count, 1))
        return max(1, Int(Double(codes) / scanned.codesPerSecond))
    }

    /// The GETs of one slice of `times`, in time order and then in the accounts' order.
    func gets(in slice: Range<Int>, using kernel: Kernel) throws -> [Get] {
        guard !isFutile else { return [] }
        let wanted = Set(accounts.map(\.credential))
        let bystanders = seeksTwins ? judge.accounts.filter { !wanted.contains($0.credential) } : []
        let runs = try (accounts + bystanders).map { account in
            try Task.checkCancellation()
            return try CodeRun(
                of: account.credential, in: slice, withLiveCode: slice.lowerBound == times.lowerBound,
                using: kernel)
        }
        let twins = seeksTwins ? CodeRun.twinSuspects(among: runs, in: slice) : [:]
        var days = DayStretches(judge.calendar)
        let runsInListOrder = seeksTwins ? inListOrder(runs, of: accounts + bystanders) : []
        var judge = judge
        var gets: [Get] = []
        for (place, account) in accounts.enumerated() {
            let run = runs[place]
            var suspects: [Int: [Coincidence]] = [:]
            for coincidence in table.moments.compactMap(\.coincidence) {
                let steps =
                    coincidence == .twins
                    ? twins[place, default: []] : run.suspects(of: coincidence, days: &days)
                for step in steps { suspects[step, default: []].append(coincidence) }
            }
            let hits = Set(run.hits(in: table))
            guard !hits.isEmpty || !suspects.isEmpty else { continue }

            let credential = account.credential
            let hmac = try HMAC(credential.algorithm, key: credential.key)
            for step in hits.union(suspects.keys) {
                let code = credential.code(truncated: hmac.truncated(counter: UInt64(step)))
                guard Kind.number(of: code) == run[step] else {
                    throw Failure(.kernelDisagrees, ["kernel": kernel.rawValue])
                }
                let start = step * credential.period
                let suspected = suspects[step, default: []]
                let get: Get?
                if suspected.contains(.twins) && start >= slice.lowerBound {
                    var few = judgeOfAccounts(showing: run[step], at: start, by: runsInListOrder)
                    get = try few.get(of: account, showing: code, from: start, suspected: suspected)
                } else {
                    get = try judge.get(of: account, showing: code, from: start, suspected: suspected)
                }
                if let get { gets.append(get) }
            }
        }
        return gets.sorted { $0.time < $1.time }
    }

    /// Makes a judge of only the accounts that show `code`. The full judge would compute every account's code
    /// for each pair of twins, and there are many pairs.
    private func judgeOfAccounts(showing code: Int32, at time: Int, by runs: [CodeRun]) -> GetJudge {
        let places = runs.indices.filter { runs[$0].code(at: time) == code }
        return GetJudge(table: table, accounts: places.map { judge.accounts[$0] }, calendar: judge.calendar)
    }

    /// A run for each of the judge's accounts.
    private func inListOrder(_ runs: [CodeRun], of scanned: [Account]) -> [CodeRun] {
        let byCredential = Dictionary(zip(scanned.map(\.credential), runs)) { first, _ in first }
        return judge.accounts.compactMap { byCredential[$0.credential] }
    }

    private var seeksTwins: Bool {
        judge.accounts.count > 1 && table.moments.contains { $0.coincidence == .twins }
    }

    private var isFutile: Bool {
        accounts.isEmpty || !(seeksTwins || table.kinds.contains { $0.coincidence != .twins })
    }
}
