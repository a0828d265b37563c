import Sealing
import Support

/// What has been typed into an account's details. It waits sealed while the lock is closed.
struct DetailsDraft: Codable, Equatable {
    private static let label = "checkem draft"

    let accountID: String
    let alias: String
    let groups: String
    let note: String?

    func sealed(by key: SealingKey) -> [UInt8]? {
        (try? JSON.encode(self)).map { key.seal(Array($0.utf8), label: Self.label) }
    }
}

extension DetailsDraft {
    init?(_ box: [UInt8], openedBy key: SealingKey) {
        guard let bytes = key.open(box, label: Self.label),
            let draft = try? JSON.decode(Self.self, from: String(decoding: bytes, as: UTF8.self))
        else { return nil }
        self = draft
    }
}
