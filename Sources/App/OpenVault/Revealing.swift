import Access
import Accounts
import Config
import Gets
import Helpers
import Names
import Platform
import Support
import Vault

// Codes, notes and keys, as far as the access policy lets them out.
extension OpenVault {
    /// Each account's code at a time. It is nil on a shared screen, and for a HOTP account without a fresh password.
    package func codes(of accounts: [AccountInfo], at time: Int) throws -> [String?] {
        let verdict = verdicts(to: .screen)
        let contents = try contents(for: .searchedNames)
        let now = now
        return try accounts.map { account in
            let verdict = verdict(.code(of: account, at: time, now: now))
            if verdict == .hidden || verdict == .needsFreshPassword && account.scheme == .hotp { return nil }
            try verdict.enforce()
            return try contents.account(account).code(at: time)
        }
    }

    package func code(of account: AccountInfo, at time: Int) throws -> String? {
        try codes(of: [account], at: time)[0]
    }

    /// The kind of each of these accounts' codes that is a GET, by id. A kind can give its code away, so it is
    /// left out wherever the code is.
    package func kinds(of accounts: [AccountInfo], at time: Int, under rules: Rules) throws -> [String: Kind]
    {
        let verdict = verdicts(to: .screen)
        let ids = Set(accounts.filter { verdict(.code(of: $0, at: time, now: now)) == .allowed }.map(\.id))
        let judge = rules.judge(among: try contents(for: .searchedNames).accounts, in: .system())
        return try judge.liveKinds(at: time).filter { ids.contains($0.key) }
    }

    /// Nil on a shared screen. An account that has none needs no password.
    package func note(of account: AccountInfo) throws -> String? {
        guard account.hasNote else { return "" }
        guard verdicts(to: .screen)(.secret) != .hidden else { return nil }
        return try contents(for: .secret).account(account).details.note
    }

    /// The notes before the present one, the newest first.
    package func earlierNotes(of account: AccountInfo) throws -> [String] {
        guard account.hasEarlierNotes else { return [] }
        return try contents(for: .secret).account(account).details.history.earlierNotes
    }

    package func qrCode(of account: AccountInfo) throws -> QRMatrix {
        try QRMatrix(encoding: contents(for: .secret).account(account).qrURI)
    }

    package func qrPicture(of account: AccountInfo, to outlet: Outlet) throws -> [UInt8] {
        try QRMatrix.png(encoding: contents(for: .secret, to: outlet).account(account).qrURI)
    }
}
