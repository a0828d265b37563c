import Accounts
import Support

/// What our picker is told of an account. It gets no key and no code.
package struct PickerEntry: Codable, Findable {
    /// A larger picture would hold the picker up.
    private static let mostPictureBytes = 128 << 10

    package let names: AccountNames
    /// Nil where codes do not expire.
    package let period: Int?
    private let base64: String?

    /// A picture that cannot be read is for the window to complain of.
    package init(_ names: AccountNames, of account: Account, icons: IconLibrary) {
        self.names = names
        period = account.credential.scheme == .hotp ? nil : account.credential.period
        base64 = (try? icons.picture(of: account)).flatMap {
            $0.count <= Self.mostPictureBytes ? $0.base64 : nil
        }
    }

    package var picture: [UInt8]? { base64.flatMap { [UInt8](base64: $0.utf8) } }
    package var site: Site { Site(issuer: names.issuer, name: names.name) }
}
