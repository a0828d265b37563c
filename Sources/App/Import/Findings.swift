import Accounts
import Formats
import Names
import Support

/// What some sources hold, before anything is stored.
package struct Findings: Sendable {
    /// A source that could not be read at all.
    package struct Unread: Equatable, Sendable {
        package let source: String
        package let failure: Failure
        /// Whether `failure` names the source, as one about reading a file does.
        let namesSource: Bool

        package var located: Failure { namesSource ? failure : failure.at(source) }
    }

    package internal(set) var imported: ImportedAccounts
    package internal(set) var unread: [Unread] = []
    /// The sources that were read, and hold no account.
    package internal(set) var empty: [String] = []
    /// The files in which anybody can read the keys.
    package internal(set) var exposed: [String] = []

    /// Whether the user has chosen only some of the accounts.
    package private(set) var isSelection: Bool = false

    package init(_ imported: ImportedAccounts = ImportedAccounts()) { self.imported = imported }

    package var accounts: [AccountInfo] { imported.accounts.map(\.info) }
    /// The accounts that are skipped until they are given a PIN.
    package var lackingPINs: [AccountInfo] { imported.lackingPINs.map(\.info) }

    package mutating func leaveOut(where isUnwanted: (AccountInfo) -> Bool) {
        if accounts.contains(where: isUnwanted) { isSelection = true }
        imported.leaveOut { isUnwanted($0.info) }
    }

    /// The first account's code, by which the user can check a key before it is stored.
    package func firstCode(at time: Int) throws(Failure) -> String? {
        try imported.accounts.first?.code(at: time)
    }

    /// Whether every account of every source is here. A heading or another app's trash is no loss.
    package var isComplete: Bool { unread.isEmpty && imported.isComplete }
}
