import Identity
import Names
import Support

/// What our picker is told of an account. It gets no key and no code.
package struct PickerEntry: Codable, Findable, Sendable {
    /// A larger picture would hold the picker up.
    private static let mostPictureBytes = 128 << 10

    package let info: AccountInfo
    package let base64: String?

    package init(_ info: AccountInfo, picture: [UInt8]?) {
        self.init(info, base64: picture.flatMap { $0.count <= Self.mostPictureBytes ? $0.base64 : nil })
    }

    package init(_ info: AccountInfo, base64: String?) {
        self.info = info
        self.base64 = base64
    }

    package var picture: [UInt8]? { base64.flatMap { [UInt8](base64: $0.utf8) } }
}

/// What a command has checkem-picker show, as a line of JSON on its standard input. The window stays up from the first
/// page until that input ends, so that no key press falls through to the window behind it.
package enum PickerPage: Codable, Sendable {
    package static let program: String = "checkem-picker"
    package static let applicationID: String = Product.id + ".Picker"

    case password(isRetry: Bool)
    /// Unless they are the result of a search, the accounts are hidden on a shared screen.
    case accounts([PickerEntry], areSearched: Bool)
    /// The user chooses which of them a site is to get.
    case accountsForSite([PickerEntry], Origin)
    /// The chosen account has other sites, so this one may be posing as one of them.
    case pairedElsewhere(AccountInfo, Origin)
    /// The chosen account's next code comes at this Unix time.
    case waiting(until: Int)
    case failure(String)
}

/// What the user has answered.
package enum PickerAnswer: Codable, Sendable {
    case password(String)
    case account(id: String)
    case agreed
    /// The user has closed the window. One that closes because it has lost the focus says nothing.
    case cancelled
}
