import Gets
import OTP
import Support
import Vault

/// The accounts and the collection, read in one go.
package struct KeyringContents: Sendable {
    package let accounts: Loaded<[Account]>
    package let catches: [Catch]
    /// A collection that cannot be read never stands between the user and a code.
    package let catchProblems: [Failure]

    package init(of vault: Vault) throws {
        accounts = try vault.accounts()
        do {
            let collection = try vault.collection()
            catches = collection.value.catches
            catchProblems = collection.problems
        } catch {
            catches = []
            catchProblems = [Failure(error).at("cannot read the collection")]
        }
    }
}
