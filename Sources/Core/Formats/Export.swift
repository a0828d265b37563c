import Accounts
import Support

/// The export formats. Importing either gives back every field of every account, in the same order.
package enum Export: Equatable, Sendable {
    /// An Aegis vault, which is encrypted unless the password is nil.
    case aegis(password: String?)
    case uris

    /// Returns the export's text. A list of URIs has each icon's hash, but no pictures and no catches.
    package func text(of accounts: [Account], pictures: IconPictures = [:], catches: String? = nil)
        throws(Failure) -> String
    {
        guard case .aegis(let password) = self else { return accounts.map { $0.uri + "\n" }.joined() }
        guard password?.isEmpty != true else { throw .emptyPassword }
        do {
            return try Aegis.write(
                accounts, pictures: pictures, catches: catches, key: password.map(AegisKey.init(password:)))
        } catch {
            throw Failure(error).at(saying: "cannot write the Aegis vault")
        }
    }

    /// A warning for each account that is written in full, but that the format's own app cannot use.
    package func warnings(for accounts: [Account]) -> [Message] {
        guard case .aegis = self else { return [] }
        let unknownHashes = accounts.filter { [.sha224, .sha384].contains($0.credential.algorithm) }.map {
            Message(
                "{account} uses {algorithm}, which the Aegis app lacks",
                ["account": $0.title, "algorithm": $0.credential.algorithm.rawValue])
        }
        return unknownHashes
            + accounts.filter { $0.credential.aegisKey == nil }.map {
                Message(
                    "{account} has an mOTP key from which the Aegis app would make wrong codes",
                    ["account": $0.title])
            }
    }

}
