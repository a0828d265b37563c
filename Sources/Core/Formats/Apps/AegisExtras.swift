import Accounts
import Crypto
internal import FoundationEssentials
import Support

extension Aegis {
    /// The fields that an Aegis entry has no place for, stored under a key of ours that Aegis ignores.
    struct Extras: Codable {
        private let labelPrefix: String?
        private let parameters: [[String]]

        init?(of account: Account, hasPicture: Bool) {
            var details = account.details
            details.groups = []
            details.isFavourite = false
            details.note = ""
            details.uuid = ""
            details.history = History()
            if hasPicture { details.icon = nil }
            labelPrefix = account.labelPrefix
            parameters = (account.otherParameters + details.parameters).map { [$0.name, $0.value] }
            // A HOTP account always gets extras, which tell our importer that the counter is that of the next code.
            if labelPrefix == nil && parameters.isEmpty && account.credential.scheme != .hotp { return nil }
        }

        func restore(to account: inout Account) {
            let all = parameters.filter { $0.count == 2 }.map { Account.Parameter(name: $0[0], value: $0[1]) }
            account.labelPrefix = labelPrefix
            account.otherParameters = all.filter(\.isForeign)
            // The export put the prefix in the note, since Aegis has no other place to show it.
            if account.details.note == labelPrefix { account.details.note = "" }
            account.details.fillGaps(from: Details(parameters: all))
        }
    }

    /// Derives a uuid from `name`, so that every export gives the same thing the same uuid.
    static func uuid(for name: String) -> String {
        var bytes = Array("checkem uuid \(name)".utf8).withUnsafeBytes(Algorithm.sha256.digest)
        // Set the version and variant bits of a random uuid.
        bytes[6] = bytes[6] & 0x0F | 0x40
        bytes[8] = bytes[8] & 0x3F | 0x80
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].hex }.joined(separator: "-")
    }
}

extension Account {
    /// The account's uuid in the vaults that we write: the one it was imported with, or one derived from its key.
    var aegisUUID: String {
        UUID(uuidString: details.uuid) == nil ? madeUUID : details.uuid
    }

    var madeUUID: String { Aegis.uuid(for: "entry \(credential.fingerprint)") }
}

extension Credential {
    /// The key as Aegis stores it. For mOTP that is the bytes that it spells, or nil if it is not lower-case hex.
    var aegisKey: Secret? {
        guard scheme == .motp else { return key }
        let text = key.withBytes { String(decoding: $0, as: UTF8.self) }
        return [UInt8](hex: text).flatMap { $0.hex == text ? Secret($0) : nil }
    }
}
