import Accounts
import Crypto
import Names
import Support

/// A GET without its account's key: what a popup needs, and may keep after the keyring has locked.
package struct KeylessGet: Equatable, Sendable {
    /// A hash that identifies this account at this instant, and reveals neither.
    package let mark: UInt64
    package let accountID: String
    /// The catch that a click adds to the collection.
    package let entry: Catch
    private let issuer: String
    private let name: String
    package let time: Int
    package let expiry: Int
    package let shown: ShownCode
    package let kind: Kind
    package let rank: Get.Rank

    package init(_ get: Get) {
        let digest = [get.account.credential.salt, UInt64(get.time)].withUnsafeBytes(
            Algorithm.sha256.digest)
        mark = digest.leadingWord
        accountID = get.account.id
        entry = Catch(get)
        issuer = get.account.issuer
        name = get.account.fullName
        time = get.time
        expiry = get.expiry
        shown = ShownCode(get.code, of: get.account.credential, at: get.time)
        kind = get.kind
        rank = get.rank
    }

    package var code: String { shown.digits }

    package var accountTitle: String { AccountInfo.title(issuer: issuer, name: name) }
    package var accountLabel: Message { AccountInfo.label(issuer: issuer, name: name) }
}

extension [KeylessGet] {
    package var rarestFirst: [KeylessGet] { sorted { $0.rank < $1.rank } }
}
