import Support

/// Reads a serialised `java.util.HashMap` of strings, and no other Java object.
package enum JavaMap {
    /// The stream's signature and version, then a new object of a new class with a name of 17 bytes.
    package static let start: [UInt8] = [0xAC, 0xED, 0, 5, 0x73, 0x72, 0, 17] + "java.util.HashMap".utf8

    private enum Tag: UInt8 {
        case null = 0x70
        case string = 0x74
        case block = 0x77
        case end = 0x78
    }

    /// Returns the map's pairs in the order of the file.
    package static func pairs(in bytes: [UInt8]) throws(Failure) -> [(key: String, value: String)] {
        guard bytes.starts(with: start) else { throw malformed }
        let versionAndFlags = 9
        var rest = bytes.dropFirst(start.count + versionAndFlags)
        // Each of the class's fields is a letter for its type and a name, and has four bytes of value.
        let fields = try rest.takeLength()
        for _ in 0..<fields {
            _ = try rest.take(1)
            _ = try rest.take(rest.takeLength())
        }
        try expect(.end, in: &rest)
        try expect(.null, in: &rest)
        _ = try rest.take(4 * fields)
        try expect(.block, in: &rest)
        _ = try rest.take(Int(rest.take(1)[0]))

        var pairs: [(key: String, value: String)] = []
        while rest.first != Tag.end.rawValue {
            pairs.append((try string(in: &rest), try string(in: &rest)))
            guard pairs.count <= 3 * Limits.accounts else { throw Unreadable.tooManyEntries.failure }
        }
        return pairs
    }

    private static let malformed = Failure.badInput("it is not a Java map of text")

    private static func expect(_ tag: Tag, in rest: inout ArraySlice<UInt8>) throws(Failure) {
        guard try rest.take(1) == [tag.rawValue] else { throw malformed }
    }

    /// Reads a Java string, in which each UTF-16 unit, even half of a surrogate pair, is encoded as UTF-8.
    private static func string(in rest: inout ArraySlice<UInt8>) throws(Failure) -> String {
        try expect(.string, in: &rest)
        var units: [UInt16] = []
        for byte in try rest.take(rest.takeLength()) {
            if byte & 0xC0 == 0x80, let last = units.popLast() {
                units.append(last << 6 | UInt16(byte & 0x3F))
            } else {
                units.append(UInt16(byte < 0x80 ? byte : byte < 0xE0 ? byte & 0x1F : byte & 0x0F))
            }
        }
        return String(decoding: units, as: UTF16.self)
    }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func takeLength() throws(Failure) -> Int { Int(try take(2).leadingWord) }
}
