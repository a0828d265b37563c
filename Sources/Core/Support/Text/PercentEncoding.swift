extension Collection<UInt8> {
    /// Undoes percent-encoding once. A `%` that starts no escape stands for itself.
    package var percentDecoded: [UInt8] {
        var decoded: [UInt8] = []
        decoded.reserveCapacity(count)
        var rest = self[...]
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), let high = rest.first?.hexValue,
                let low = rest.dropFirst().first?.hexValue
            {
                decoded.append(high << 4 | low)
                rest = rest.dropFirst(2)
            } else {
                decoded.append(byte)
            }
        }
        return decoded
    }
}

extension UInt8 {
    /// The value of this ASCII hexadecimal digit.
    fileprivate var hexValue: UInt8? {
        self < 0x80 ? Character(Unicode.Scalar(self)).hexDigitValue.map(UInt8.init) : nil
    }
}

extension String {
    /// The text with everything but RFC 3986's unreserved characters escaped.
    package var percentEncoded: String {
        utf8.reduce(into: "") { encoded, byte in
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~":
                encoded.unicodeScalars.append(Unicode.Scalar(byte))
            default: encoded += "%" + byte.padded(to: 2, radix: 16).uppercased()
            }
        }
    }
}
