import Crypto
import Support

/// Keys as sites print them (RFC 4648).
extension Secret {
    private static let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".utf8)

    /// Decodes base32 in any letter case, grouping, padding and length. Leftover bits are dropped.
    package convenience init(base32 utf8: some Collection<UInt8>) throws(Failure) {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count)
        defer { bytes.wipe() }
        var buffer = 0
        var bits = 0
        var position = 0
        var input = utf8.makeIterator()
        var decoder = UTF8()
        while true {
            let decoded = decoder.decode(&input)
            if decoded == .emptyInput { break }
            position += 1
            guard case .scalarValue(let scalar) = decoded else {
                throw Self.badCharacter(at: position, of: utf8)
            }
            if let value = scalar.base32Value {
                buffer = (buffer << 5 | value) & 0xFFF
                bits += 5
            } else if !scalar.isKeyFiller {
                throw Self.badCharacter(at: position, of: utf8)
            }
            if bits >= 8 {
                bits -= 8
                bytes.append(UInt8(truncatingIfNeeded: buffer >> bits))
            }
        }
        guard !bytes.isEmpty else { throw Failure(.emptyKey) }
        self.init(bytes)
    }

    /// The key in base32, upper case and unpadded. The string is ordinary memory, so use it only to store,
    /// export or show the key.
    package var base32: String {
        var text: [UInt8] = []
        var buffer = 0
        var bits = 0
        withBytes { bytes in
            for byte in bytes {
                buffer = (buffer << 8 | Int(byte)) & 0xFFF
                bits += 8
                while bits >= 5 {
                    bits -= 5
                    text.append(Self.alphabet[buffer >> bits & 31])
                }
            }
        }
        if bits > 0 { text.append(Self.alphabet[buffer << (5 - bits) & 31]) }
        return String(decoding: text, as: UTF8.self)
    }

    private static func badCharacter(at position: Int, of key: some Collection<UInt8>) -> Failure {
        let characters = key.lazy.map { Character(Unicode.Scalar($0)) }.filter { !" -:".contains($0) }
        let shortestHexKey = 20
        guard characters.count < shortestHexKey || !characters.allSatisfy(\.isHexDigit) else {
            return Failure(.hexadecimalKey)
        }
        return Failure(.badKeyCharacter, ["position": String(position)])
    }
}
