import Accounts
import Crypto
internal import FoundationEssentials
import Support

extension Aegis {
    /// What an account has and an Aegis entry lacks, under a key of our own that Aegis passes over.
    struct Extras: Codable {
        private let labelPrefix: String?
        private let parameters: [[String]]

        init?(of account: Account, hasPicture: Bool) {
            var details = account.details
            details.groups = []
            details.isFavourite = false
            details.note = ""
            details.uuid = ""
            if hasPicture { details.icon = nil }
            labelPrefix = account.labelPrefix
            parameters = (account.otherParameters + details.parameters).map { [$0.name, $0.value] }
            // Its being there tells an importer that the counter is ours.
            if labelPrefix == nil && parameters.isEmpty && account.credential.scheme != .hotp { return nil }
        }

        func restore(to account: inout Account) {
            let all = parameters.filter { $0.count == 2 }.map { Account.Parameter(name: $0[0], value: $0[1]) }
            account.labelPrefix = labelPrefix
            account.otherParameters = all.filter(\.isForeign)
            // Aegis has no other place to show a prefix in.
            if account.details.note == labelPrefix { account.details.note = "" }
            account.details.fillGaps(from: Details(parameters: all))
        }
    }

    /// The same for the same `name`, so that one export after another gives a thing one uuid.
    static func uuid(for name: String) -> String {
        var bytes = Array("checkem uuid \(name)".utf8).withUnsafeBytes(Algorithm.sha256.digest)
        // The version and the variant of a random one.
        bytes[6] = bytes[6] & 0x0F | 0x40
        bytes[8] = bytes[8] & 0x3F | 0x80
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].hex }.joined(separator: "-")
    }
}

extension Account {
    /// Its entry's uuid in the vaults that we write: the one that it came with, or else one made from its key.
    var aegisUUID: String {
        UUID(uuidString: details.uuid) == nil ? madeUUID : details.uuid
    }

    var madeUUID: String { Aegis.uuid(for: "entry \(credential.fingerprint)") }
}

extension Credential {
    /// Aegis holds the bytes that an mOTP key spells in lower-case hexadecimal. Nil for one that spells none.
    var aegisKey: Secret? {
        guard scheme == .motp else { return key }
        let text = key.withBytes { String(decoding: $0, as: UTF8.self) }
        return [UInt8](hex: text).flatMap { $0.hex == text ? Secret($0) : nil }
    }
}
