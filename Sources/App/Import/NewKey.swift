import Accounts
import Crypto
import Formats
import Names
import OpenVault
import Support

/// What somebody typed or pasted to take the place of an account's key.
package struct NewKey: Sendable {
    /// A link's account, which may still lack its PIN.
    package var findings: Findings = Findings()
    private var bareKey: Secret?
    package let warnings: [Message]

    /// A link brings its own type and settings, and a bare key keeps those of `account`.
    package init(typed text: String, for account: AccountInfo) throws(Failure) {
        switch try AddedText(typed: text) {
        case .links(let found):
            guard found.accounts.count + found.lackingPINs.count == 1, found.skipped.allSatisfy(\.isNoFault)
            else {
                throw Failure(.severalNewKeys)
            }
            findings = Findings(found)
            warnings = found.warnings
        case .bareKey(let key):
            let typed = try KeyForm(key: key, for: account.scheme).key
            bareKey = typed.secret
            warnings = typed.warning.map { [$0] } ?? []
        }
    }

    package func put(in edit: inout AccountEdit) throws(Failure) {
        edit.key = bareKey.map { .bare($0) } ?? findings.imported.accounts.first.map { .link($0) }
        guard edit.key != nil else { throw Failure(.missingPIN) }
    }
}

extension ImportedAccounts.Skipped {
    fileprivate var isNoFault: Bool { !isLoss || lackingPIN != nil }
}
