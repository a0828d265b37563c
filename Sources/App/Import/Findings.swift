import Accounts
import Formats
import Support

/// What some sources hold, before anything is stored.
package struct Findings: Sendable {
    /// A whole source that gave nothing.
    package struct Unread: Equatable, Sendable {
        package let source: String
        package let failure: Failure
        /// Whether `failure` names the source, as one about reading a file does.
        let namesSource: Bool

        package var located: Failure { namesSource ? failure : failure.at(source) }
    }

    package internal(set) var imported: ImportedAccounts
    package internal(set) var unread: [Unread] = []
    /// The sources that are in order, and hold no account.
    package internal(set) var empty: [String] = []
    /// The files in which anybody can read the keys.
    package internal(set) var exposed: [String] = []

    /// Whether the user has chosen only some of the accounts.
    package private(set) var isSelection: Bool = false

    package init(_ imported: ImportedAccounts = ImportedAccounts()) { self.imported = imported }

    package var accounts: [Account] { imported.accounts }

    package mutating func leaveOut(where isUnwanted: (Account) -> Bool) {
        if accounts.contains(where: isUnwanted) { isSelection = true }
        imported.leaveOut(where: isUnwanted)
    }

    /// Whether every account of every source is here. A heading or another app's trash is no loss.
    package var isComplete: Bool { unread.isEmpty && imported.isComplete }
}
