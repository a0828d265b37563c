/// Reads text as people's editors save it.
package enum TextFile {
    /// UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and else Windows-1252.
    /// Every line of the result ends in a bare line feed.
    package static func decode(_ bytes: [UInt8]) -> String {
        let text = Encoding(of: bytes).decode(bytes)
        return withLineFeeds(
            text.unicodeScalars.first == "\u{FEFF}" ? Array(text.utf8.dropFirst(3)) : Array(text.utf8))
    }

    private static func withLineFeeds(_ utf8: [UInt8]) -> String {
        let carriageReturn = UInt8(ascii: "\r")
        let lineFeed = UInt8(ascii: "\n")
        guard utf8.contains(carriageReturn) else { return String(decoding: utf8, as: UTF8.self) }
        var result: [UInt8] = []
        result.reserveCapacity(utf8.count)
        var previous: UInt8 = 0
        for byte in utf8 {
            if byte != lineFeed || previous != carriageReturn {
                result.append(byte == carriageReturn ? lineFeed : byte)
            }
            previous = byte
        }
        return String(decoding: result, as: UTF8.self)
    }

    private enum Encoding {
        case bytewise
        case wide(unit: Int, bigEndian: Bool)

        /// Goes by the byte order mark, or by the zeros that surround an opening ASCII character.
        init(of bytes: [UInt8]) {
            let head = Array(bytes.prefix(4)) + [1, 1, 1, 1]
            self =
                switch (head[0], head[1], head[2], head[3]) {
                case (0xFF, 0xFE, 0, 0), (1..., 0, 0, 0): .wide(unit: 4, bigEndian: false)
                case (0, 0, _, _): .wide(unit: 4, bigEndian: true)
                case (0xFF, 0xFE, _, _), (_, 0, _, _): .wide(unit: 2, bigEndian: false)
                case (0xFE, 0xFF, _, _), (0, _, _, _): .wide(unit: 2, bigEndian: true)
                default: .bytewise
                }
        }

        func decode(_ bytes: [UInt8]) -> String {
            guard case .wide(let unit, let bigEndian) = self else {
                return String(validating: bytes, as: UTF8.self) ?? Self.windows1252(bytes)
            }
            let units = (0..<bytes.count / unit).lazy.map { index in
                (0..<unit).reduce(UInt32(0)) {
                    $0 << 8 | UInt32(bytes[index * unit + (bigEndian ? $1 : unit - 1 - $1)])
                }
            }
            return unit == 4
                ? Self.text(from: units, as: UTF32.self)
                : Self.text(from: units.map(UInt16.init), as: UTF16.self)
        }

        private static func windows1252(_ bytes: [UInt8]) -> String {
            // Elsewhere it agrees with the first 256 code points of Unicode.
            let from0x80 = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)
            let units = bytes.lazy.map { (0x80..<0xA0).contains($0) ? from0x80[Int($0) - 0x80] : UInt16($0) }
            return text(from: units, as: UTF16.self)
        }

        /// `String(decoding:as:)` does the same, but several times slower for anything but UTF-8.
        private static func text<Source: Unicode.Encoding>(
            from units: some Sequence<Source.CodeUnit>, as source: Source.Type
        ) -> String {
            var utf8: [UInt8] = []
            _ = transcode(units.makeIterator(), from: source, to: UTF8.self, stoppingOnError: false) {
                utf8.append($0)
            }
            return String(decoding: utf8, as: UTF8.self)
        }
    }
}
