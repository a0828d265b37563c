import Accounts
import Crypto
import Gets
import Support

/// A digest that changes whenever a backup's contents would. It is stored in clear, so the keys salt it.
package struct ContentDigest: Codable, Equatable, Sendable {
    package let accounts: UInt64
    let catches: Int
    private(set) var config: UInt64?
    package let isEmpty: Bool

    /// Digests the accounts. Catches are only ever added, so counting them is enough.
    package init(accounts: [Account], removed: [Account] = [], catches: [Catch], hasLock: Bool = false) {
        let texts =
            ["\(accounts.count) \(hasLock)"]
            + (accounts + removed).flatMap { account in
                ["\(account.credential.salt) \(account.counter)", account.issuer, account.fullName]
                    + (account.details.parameters + account.otherParameters).flatMap { [$0.name, $0.value] }
            }
        self.accounts = digest(of: texts)
        self.catches = catches.count
        isEmpty = accounts.isEmpty && removed.isEmpty
    }

    /// Returns the digest with the text of gets.toml included.
    package func with(config text: String?) -> ContentDigest {
        var whole = self
        whole.config = text.map { digest(of: [$0]) }
        return whole
    }
}

package func digest(of texts: [String]) -> UInt64 {
    texts.flatMap { "\($0.utf8.count):\($0)".utf8 }.withUnsafeBytes(Algorithm.sha256.digest).leadingWord
}
