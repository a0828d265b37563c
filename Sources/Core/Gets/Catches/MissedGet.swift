import Names
import Support

/// A GET that has expired uncaught, and can still be claimed. It has no code and no kind: both are worked out again from
/// the key.
package struct MissedGet: Codable, Hashable, Sendable {
    private static let claimSeconds = LocalCalendar.secondsPerDay

    /// The account's id. Nil if the lock was closed, so that only the time is known.
    package let account: String?
    package let time: Int

    package init(account: String?, time: Int) {
        self.account = account
        self.time = time
    }

    package var deadline: Int { time + Self.claimSeconds }

    package func isClaimable(at now: Int) -> Bool {
        Limits.times.contains(time) && (time..<deadline).contains(now)
    }

    /// Whether it has been collected in some other way.
    package func isIn(_ caught: CaughtCodes, among accounts: [AccountInfo]) -> Bool {
        guard let account else { return caught.contains(time: time, fingerprint: nil) }
        return accounts.contains {
            $0.id == account && caught.contains(time: time, fingerprint: $0.fingerprint)
        }
    }
}

extension [MissedGet] {
    /// These and `more`, each once and without those that are too old. One that names its account stands for one of the
    /// same time that does not.
    package func joining(_ more: [MissedGet], at now: Int) -> [MissedGet] {
        let all = Set(self + more).filter { Limits.times.contains($0.time) && now < $0.deadline }
        let named = Set(all.filter { $0.account != nil }.map(\.time))
        return all.filter { $0.account != nil || !named.contains($0.time) }
            .sorted { ($0.time, $0.account ?? "") < ($1.time, $1.account ?? "") }
    }
}
