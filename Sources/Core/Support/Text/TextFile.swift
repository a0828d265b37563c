import Glibc

/// A file as a user's editor saved it. This is the one place that knows any encoding but UTF-8.
package struct TextFile {
    /// Without a byte order mark, and with a bare line feed at the end of each line.
    package let text: String
    /// Set if the file is not Unicode. It was then read as Windows-1252, which may have garbled its letters.
    package let warning: String?

    package init(_ bytes: [UInt8]) throws(Failure) {
        var decoded: String
        if let (encoding, unit) = Self.wideEncoding(of: bytes) {
            decoded = try Self.convert(bytes, from: encoding, unit: unit)
            warning = nil
        } else if let utf8 = String(validating: bytes, as: UTF8.self) {
            decoded = utf8
            warning = nil
        } else {
            decoded = try Self.convert(bytes, from: "WINDOWS-1252", unit: 1)
            let valid = zip(bytes, String(decoding: bytes, as: UTF8.self).utf8).lazy.prefix { $0 == $1 }
            let line = valid.count { $0.0 == UInt8(ascii: "\n") } + 1
            warning =
                "line \(line) is not UTF-8, so the text was read as Windows-1252; check its accented letters"
        }
        if decoded.unicodeScalars.first == "\u{FEFF}" { decoded.unicodeScalars.removeFirst() }
        text = decoded.withLineFeeds
    }

    /// Goes by the byte order mark, or by the zeros that surround an opening ASCII character.
    private static func wideEncoding(of bytes: [UInt8]) -> (name: String, unit: Int)? {
        let head = Array(bytes.prefix(4)) + [1, 1, 1, 1]
        return switch (head[0], head[1], head[2], head[3]) {
        case (0xFF, 0xFE, 0, 0), (1..., 0, 0, 0): ("UTF-32LE", 4)
        case (0, 0, _, _): ("UTF-32BE", 4)
        case (0xFF, 0xFE, _, _), (_, 0, _, _): ("UTF-16LE", 2)
        case (0xFE, 0xFF, _, _), (0, _, _, _): ("UTF-16BE", 2)
        default: nil
        }
    }

    /// A `unit` of bytes that stands for no character becomes U+FFFD.
    private static func convert(_ bytes: [UInt8], from encoding: String, unit: Int) throws(Failure) -> String
    {
        let converter = iconv_open("UTF-8", encoding)
        guard Int(bitPattern: converter) != -1 else { throw Failure("the C library cannot read \(encoding)") }
        defer { iconv_close(converter) }
        let chunk = UnsafeMutableBufferPointer<CChar>.allocate(capacity: 64 << 10)
        defer { chunk.deallocate() }
        var text = ""
        bytes.withUnsafeBytes { source in
            var input = UnsafeMutablePointer(mutating: source.bindMemory(to: CChar.self).baseAddress)
            var unread = source.count
            while unread > 0 {
                var output = chunk.baseAddress
                var room = chunk.count
                let isStuck = iconv(converter, &input, &unread, &output, &room) == -1 && errno != E2BIG
                text += String(decoding: UnsafeRawBufferPointer(chunk).dropLast(room), as: UTF8.self)
                guard isStuck else { continue }
                text += "\u{FFFD}"
                input = input?.advanced(by: unit)
                unread -= unit
            }
        }
        return text
    }
}
