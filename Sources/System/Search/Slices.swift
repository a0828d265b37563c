import Crypto
import Gets
import OTP
import Support

/// The work of a search, cut into slices of time.
extension SearchRequest {
    /// The seconds that a worker takes on at once: a millisecond or two of work, but long enough to pay
    /// for setting up each account, and short enough that a table of common codes cannot fill the memory.
    var sliceLength: Int {
        guard !accounts.isEmpty, table.count > 0 else { return max(times.count, 1) }
        let codes = min(max(32_768, 512 * accounts.count), 4096 * Kind.allCodes / table.count)
        return max(1, Int(Double(codes) / accounts.codesPerSecond))
    }

    /// The GETs of one slice of `times`, in time order and then in the accounts' order.
    func gets(in slice: Range<Int>, using kernel: Kernel) throws -> [Get] {
        guard table.count > 0 else { return [] }
        var gets: [Get] = []
        for account in accounts {
            try Task.checkCancellation()
            let credential = account.credential
            let rounding = slice.lowerBound == times.lowerBound ? 0 : credential.period - 1
            let steps =
                credential.step(at: slice.lowerBound + rounding)..<credential.step(at: slice.upperBound - 1)
                + 1
            var hits: [UInt64] = []
            try kernel.scan(credential, steps: steps) { [table] first, values in
                for index in values.indices where table.isGet(truncated: values[index]) {
                    hits.append(first + UInt64(index))
                }
            }
            gets += try confirmed(hits, of: account, foundBy: kernel)
        }
        return gets.sorted { $0.time < $1.time }
    }

    private func confirmed(_ steps: [UInt64], of account: Account, foundBy kernel: Kernel) throws(Failure)
        -> [Get]
    {
        guard !steps.isEmpty else { return [] }
        let credential = account.credential
        let hmac = try HMAC(credential.algorithm, key: credential.key)
        var gets: [Get] = []
        for step in steps {
            let code = credential.code(truncated: hmac.truncated(counter: step))
            guard let kind = table.kind(of: code) else {
                throw Failure(
                    "the \(kernel.rawValue) search kernel disagrees with libgcrypt",
                    hint: "set CHECKEM_KERNEL=gcrypt, and report this as a bug")
            }
            gets.append(Get(account: account, time: Int(step) * credential.period, code: code, kind: kind))
        }
        return gets
    }
}
