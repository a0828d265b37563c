import Accounts
import Formats
import Support

/// What somebody typed or pasted to take the place of an account's key.
package struct NewKey: Sendable {
    package let imported: ImportedAccounts
    package let warnings: [String]

    /// A link brings its own type and settings, and a bare key keeps those of `account`.
    package init(typed text: String, for account: Account) throws(Failure) {
        switch try AddedText(typed: text) {
        case .links(let found):
            guard found.accounts.count + found.lackingPINs.count == 1, found.skipped.allSatisfy(\.isNoFault)
            else {
                throw Failure("a new key is one key or one URI, and there is more")
            }
            imported = found
            warnings = found.warnings
        case .bareKey(let key):
            let old = account.credential
            let typed = try KeyForm(key: key, for: old.scheme).key
            let credential = try Credential(
                key: typed.secret, scheme: old.scheme, algorithm: old.algorithm, digits: old.digits,
                period: old.period, pin: old.pin)
            imported = ImportedAccounts([Account(credential: credential)])
            warnings = typed.warning.map { [$0] } ?? []
        }
    }
}

extension ImportedAccounts.Skipped {
    fileprivate var isNoFault: Bool { !isLoss || lackingPIN != nil }
}
