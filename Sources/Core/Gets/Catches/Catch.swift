import Accounts
import Names
import Support

/// A GET that happened and was collected. It holds no key.
package struct Catch: Codable, Hashable, Sendable {
    package let time: Int
    package let code: String
    /// The name of the kind that it was announced as.
    package let kind: String
    package let issuer: String
    package let name: String
    /// The credential's fingerprint, which a rename does not change. A hand-made file may lack it.
    package let account: String?

    package init(time: Int, code: String, kind: String, issuer: String, name: String, account: String?) {
        self.time = time
        self.code = code
        self.kind = kind
        self.issuer = issuer
        self.name = name
        self.account = account
    }

    package init(time: Int, code: String, kind: String, of account: Account) {
        self.init(
            time: time, code: code, kind: kind, issuer: account.issuer, name: account.name,
            account: account.credential.fingerprintText)
    }

    package init(_ get: Get) {
        self.init(time: get.time, code: get.code, kind: get.kind.name, of: get.account)
    }

    /// Its last six digits, for a catch that is valid.
    package var number: Int32 { Kind.number(of: code) ?? 0 }

    /// Whether the catch counts for a kind: by its digits, or for a moment only if it was caught as one.
    func counts(for candidate: Kind) -> Bool {
        candidate.coincidence == nil ? candidate.contains(code) : candidate.name == kind
    }

    /// The same catch, with nothing that identifies its account.
    package var anonymous: Catch {
        Catch(time: time, code: code, kind: kind, issuer: "", name: "", account: nil)
    }

    package var accountTitle: String { AccountInfo.title(issuer: issuer, name: name) }
    package var accountLabel: Message { AccountInfo.label(issuer: issuer, name: name) }

    /// Throws if the code is malformed, or its time is negative or after `now`.
    package func validate(now: Int) throws(Failure) {
        guard Kind.number(of: code) != nil, code.utf8.count <= 10 else {
            throw Failure(saying: "the code is not 6 to 10 digits")
        }
        guard (0...now).contains(time) else {
            throw Failure(saying: "a GET that has not happened cannot be collected")
        }
    }

    func isOfSameAccount(as other: Catch) -> Bool {
        guard let account, let theirs = other.account else {
            return (issuer, name) == (other.issuer, other.name)
        }
        return account == theirs
    }
}

extension CodeFormat {
    fileprivate var fingerprintText: String { fingerprint.padded(to: 16, radix: 16) }
}

extension [Catch] {
    /// The catches that are safe to share, because no site would still take their code. Sites allow for slow
    /// clocks and slow typing, so that is a little after it has expired.
    package func expired(at now: Int, among accounts: [some Findable]) -> [Catch] {
        let periods = Dictionary(accounts.map { ($0.info.fingerprintText, $0.info.period) }) {
            $1
        }
        let longestUsualPeriod = 60
        return filter { entry in
            let period = entry.account.flatMap { periods[$0] } ?? longestUsualPeriod
            return now >= entry.time + period + Swift.min(period, longestUsualPeriod)
        }
    }
}
