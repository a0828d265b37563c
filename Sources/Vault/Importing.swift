import Basics
import Keyring
import OTP

extension Vault {
    /// `add` for any number of accounts: KeePassXC gets to save each one before the next.
    package func addMany(_ accounts: [Account], progress: (_ done: Int) -> Void = { _ in }) throws
        -> [Addition]
    {
        try keyring.prepare()
        guard accounts.count > 1, let saves = SaveWatch() else {
            return try add(accounts, progress: progress)
        }
        let expected = try Self.foretell(adding: accounts, to: self.accounts().value)
        return try add(accounts) { done in
            if case .added = expected[done - 1] { saves.wait() }
            progress(done)
        }
    }

    /// What `add` would answer if `stored` were all that the keyring held. Nothing is read or written.
    package static func foretell(adding accounts: [Account], to stored: [Account]) throws(Failure)
        -> [Addition]
    {
        var known = Dictionary(stored.map { ($0.credential, $0) }) { first, _ in first }
        let results: [Addition] = accounts.map { account in
            if let twin = known[account.credential] { return .duplicate(twin) }
            known[account.credential] = account
            return .added(account)
        }
        guard known.count <= Limits.accounts else { throw full }
        return results
    }
}
