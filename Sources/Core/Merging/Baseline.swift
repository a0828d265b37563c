import Accounts
import BackupPolicy

/// A digest of one entry as its source last had it, by which the source's edits are told from ours.
package struct Baseline: Codable, Equatable, Sendable {
    /// Stands for the hash of a field that could not be read.
    private static let unread: UInt32 = 0

    let key: UInt64
    /// A hash for each of `Field.descriptive`. Earlier releases had fewer.
    private let fields: [UInt32]
    private let noteBytes: Int?

    init(_ account: Account, unread: Set<Field> = []) {
        key = account.credential.fingerprint
        fields = Field.descriptive.map {
            unread.contains($0) ? Self.unread : Self.hash($0.value(in: account))
        }
        noteBytes = account.details.note.utf8.count
    }

    /// Whether the account's field is as it was then.
    func has(_ field: Field, of account: Account) -> Bool {
        hash(of: field).map { $0 == Self.hash(field.value(in: account)) } ?? true
    }

    func wasUnread(_ field: Field) -> Bool { hash(of: field) == Self.unread }

    /// The bytes of a longer note at which this entry's note stands, as whole lines.
    func placeOfNote(in text: String) -> Range<Int>? {
        let bytes = Array(text.utf8)
        guard let noteBytes, noteBytes > 0, noteBytes <= bytes.count else { return nil }
        let isLineEnd = { !bytes.indices.contains($0) || bytes[$0] == UInt8(ascii: "\n") }
        let places = (0...bytes.count - noteBytes).lazy.map { $0..<$0 + noteBytes }
        return places.first { place in
            guard isLineEnd(place.lowerBound - 1), isLineEnd(place.upperBound) else { return false }
            return Self.hash([String(decoding: bytes[place], as: UTF8.self)]) == hash(of: .note)
        }
    }

    private func hash(of field: Field) -> UInt32? {
        Field.descriptive.firstIndex(of: field).flatMap { fields.dropFirst($0).first }
    }

    private static func hash(_ value: [String]) -> UInt32 { UInt32(truncatingIfNeeded: digest(of: value)) }
}
