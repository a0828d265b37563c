import Accounts
import Gets

extension Account {
    /// An account whose code at `time` is of one of these built-in kinds. A commoner kind is quicker to find.
    package static func lucky(_ issuer: String = "Acme", kinds: [String], at time: Int, period: Int = 30)
        throws -> Account
    {
        let table = GetTable(Kind.builtIn.filter { kinds.contains($0.name) })
        var account = Account(
            credential: try .lucky(at: time, period: period, in: table), issuer: issuer, name: "ada")
        account.id = String(account.credential.fingerprint, radix: 16)
        return account
    }
}
