import CSodium
import Crypto
import Support

/// A key for XChaCha20-Poly1305. What it seals is padded, and opens only under the same label.
package struct SealingKey: Sendable {
    static let length = 32
    private static let nonceLength = 24
    private static let tagLength = 16
    /// Whether libsodium has started. That fails only if the kernel gives no random bytes, and then libsodium
    /// ends the process itself.
    static let isStarted = sodium_init() >= 0

    package let secret: Secret

    package init?(_ secret: Secret) {
        guard Self.isStarted, secret.count == Self.length else { return nil }
        self.secret = secret
    }

    /// Makes a random key.
    package init() {
        _ = Self.isStarted
        secret = Secret(randomBytes(Self.length))
    }

    /// Encrypts a message. Returns a random nonce and the ciphertext. The length gives away only how many
    /// `block`s the message has.
    package func seal(_ message: [UInt8], label: String, block: Int = 64) -> [UInt8] {
        var padded = message + repeatElement(0, count: block)
        var length = 0
        sodium_pad(&length, &padded, message.count, block, message.count + block)
        let nonce = randomBytes(Self.nonceLength)
        var sealed = [UInt8](repeating: 0, count: length + Self.tagLength)
        withPointer {
            _ = crypto_aead_xchacha20poly1305_ietf_encrypt(
                &sealed, nil, padded, UInt64(length), label, UInt64(label.utf8.count), nil, nonce, $0)
        }
        return nonce + sealed
    }

    /// Decrypts a message. Returns nil if it was sealed by another key or under another label, or has been
    /// changed.
    package func open(_ box: [UInt8], label: String, block: Int = 64) -> [UInt8]? {
        guard box.count > Self.nonceLength + Self.tagLength else { return nil }
        let sealed = Array(box[Self.nonceLength...])
        var padded = [UInt8](repeating: 0, count: sealed.count - Self.tagLength)
        let status = withPointer {
            crypto_aead_xchacha20poly1305_ietf_decrypt(
                &padded, nil, nil, sealed, UInt64(sealed.count), label, UInt64(label.utf8.count), box, $0)
        }
        var length = 0
        guard status == 0, sodium_unpad(&length, padded, padded.count, block) == 0 else { return nil }
        return Array(padded[..<length])
    }

    private func withPointer<Value>(_ body: (UnsafePointer<UInt8>) -> Value) -> Value {
        // The key is never empty.
        secret.withBytes { body($0.bindMemory(to: UInt8.self).baseAddress!) }
    }
}

extension SealingKey: Codable {
    package init(from decoder: any Decoder) throws {
        guard let key = [UInt8](base64: try String(from: decoder).utf8).flatMap({ SealingKey(Secret($0)) })
        else {
            throw Failure(.sealingKeyDamaged)
        }
        self = key
    }

    package func encode(to encoder: any Encoder) throws {
        try secret.withBytes { Array($0).base64 }.encode(to: encoder)
    }
}
