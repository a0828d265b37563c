import CSodium
import Support

extension [UInt8] {

    init?(hex text: String) {
        var bytes = [UInt8](repeating: 0, count: text.utf8.count / 2)
        guard sodium_hex2bin(&bytes, text.utf8.count / 2, text, text.utf8.count, nil, nil, nil) == 0 else {
            return nil
        }
        self = bytes
    }

}

extension ArraySlice<UInt8> {
    /// Removes and returns the first `count` bytes.
    mutating func take(_ count: Int) throws(Failure) -> [UInt8] {
        guard count <= self.count else { throw .cutShort }
        defer { removeFirst(count) }
        return Array(prefix(count))
    }
}

extension String {
    /// The three base64 values that some apps join into one string.
    func base64Triple(separator: Unicode.Scalar) throws(Failure) -> ([UInt8], [UInt8], [UInt8]) {
        let parts = utf8.split(separator: UInt8(ascii: separator), maxSplits: 3).compactMap {
            [UInt8](base64: $0)
        }
        guard parts.count == 3 else { throw .badInput("the encrypted data is not three parts of base64") }
        return (parts[0], parts[1], parts[2])
    }
}
