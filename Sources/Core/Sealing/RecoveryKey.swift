import Accounts
import CSodium
import Crypto
import Support

/// 160 random bits on paper, which stand in for the password of the lock and of the backups. They are the seed of
/// an X25519 key pair, of which only the public half is stored.
package struct RecoveryKey: Sendable {
    private static let length = 20
    /// What people write for the letters that look like these digits, which base32 lacks.
    private static let lookalikes: [Character: Character] = ["0": "O", "1": "I", "8": "B"]

    private let secret: Secret

    package init() { secret = Secret(randomBytes(Self.length)) }

    /// Reads a key in any case and spacing. Returns nil for any other text.
    package init?(typed text: String) {
        let letters = String(
            text.uppercased().filter { $0.isLetter || $0.isNumber }.map { Self.lookalikes[$0] ?? $0 })
        guard letters.count == Self.length * 8 / 5, let secret = try? Secret(base32: letters.utf8) else {
            return nil
        }
        self.secret = secret
    }

    /// Eight groups of four characters.
    package var text: String {
        let letters = Array(secret.base32)
        return stride(from: 0, to: letters.count, by: 4).map { String(letters[$0..<$0 + 4]) }.joined(
            separator: "-")
    }

    package var recipient: RecoveryRecipient { RecoveryRecipient(publicKey: pair.publicKey) }

    /// Opens its own among the results of `boxes(of:)`.
    package func open(anyOf boxes: [String: String]) -> [UInt8]? {
        guard let box = boxes[recipient.id].flatMap({ [UInt8](base64: $0.utf8) }),
            box.count > crypto_box_sealbytes()
        else { return nil }
        let pair = pair
        var message = [UInt8](repeating: 0, count: box.count - crypto_box_sealbytes())
        let status = crypto_box_seal_open(&message, box, UInt64(box.count), pair.publicKey, pair.secretKey)
        return status == 0 ? message : nil
    }

    private var pair: (publicKey: [UInt8], secretKey: [UInt8]) {
        _ = SealingKey.isStarted
        var publicKey = [UInt8](repeating: 0, count: crypto_box_publickeybytes())
        var secretKey = [UInt8](repeating: 0, count: crypto_box_secretkeybytes())
        crypto_box_seed_keypair(&publicKey, &secretKey, secret.withBytes(Algorithm.sha256.digest))
        return (publicKey, secretKey)
    }
}

/// The public half of a recovery key. It can seal, and cannot open.
package struct RecoveryRecipient: Hashable, Sendable {
    fileprivate let publicKey: [UInt8]

    package var id: String { publicKey.withUnsafeBytes(Algorithm.sha256.digest).prefix(8).hex }
}

extension RecoveryRecipient: Codable {
    package init(from decoder: any Decoder) throws {
        guard let bytes = [UInt8](base64: try String(from: decoder).utf8),
            bytes.count == crypto_box_publickeybytes()
        else { throw Failure(.sealingKeyDamaged) }
        publicKey = bytes
    }

    package func encode(to encoder: any Encoder) throws { try publicKey.base64.encode(to: encoder) }
}

extension [RecoveryRecipient] {
    /// The message in a sealed box for each, in base64 and by their ids. libsodium refuses a key that is no point
    /// of its curve, and that one gets none.
    package func boxes(of message: [UInt8]) -> [String: String] {
        _ = SealingKey.isStarted
        var boxes: [String: String] = [:]
        for recipient in self {
            var box = [UInt8](repeating: 0, count: message.count + crypto_box_sealbytes())
            guard crypto_box_seal(&box, message, UInt64(message.count), recipient.publicKey) == 0 else {
                continue
            }
            boxes[recipient.id] = box.base64
        }
        return boxes
    }
}
