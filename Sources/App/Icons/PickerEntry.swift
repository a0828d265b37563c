import Names
import Support

/// What our picker is told of an account. It gets no key and no code.
package struct PickerEntry: Codable, Findable {
    /// A larger picture would hold the picker up.
    private static let mostPictureBytes = 128 << 10

    package let info: AccountInfo
    private let base64: String?

    package init(_ info: AccountInfo, picture: [UInt8]?) {
        self.info = info
        base64 = picture.flatMap { $0.count <= Self.mostPictureBytes ? $0.base64 : nil }
    }

    package var picture: [UInt8]? { base64.flatMap { [UInt8](base64: $0.utf8) } }
}
