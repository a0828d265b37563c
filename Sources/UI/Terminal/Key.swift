/// A key press, as a terminal sends it.
package enum Key: Equatable, Sendable {
    case character(Character)
    case enter, backspace, escape, up, down, pageUp, pageDown, clearLine, quit, suspend

    /// Parses terminal input. Sequences that mean nothing here are dropped whole, so that they never end up
    /// as typed text.
    package static func keys(in bytes: [UInt8]) -> [Key] {
        var keys = [Key]()
        var rest = String(decoding: bytes, as: UTF8.self).unicodeScalars[...]
        while let scalar = rest.popFirst() {
            if scalar == "\u{1B}", rest.first == "[" || rest.first == "O" {
                let end =
                    rest.dropFirst().firstIndex { ("@"..."~").contains($0) }.map(rest.index(after:))
                    ?? rest.endIndex
                keys += sequences[String(rest[..<end].dropFirst())].map { [$0] } ?? []
                rest = rest[end...]
            } else if scalar.value < 0x20 || scalar.value == 0x7F {
                keys += controls[scalar.value].map { [$0] } ?? []
            } else {
                keys.append(.character(Character(scalar)))
            }
        }
        return keys
    }

    private static let sequences: [String: Key] = ["A": .up, "B": .down, "5~": .pageUp, "6~": .pageDown]
    private static let controls: [UInt32: Key] = [
        0x03: .quit, 0x04: .quit, 0x08: .backspace, 0x0A: .enter, 0x0D: .enter, 0x0E: .down, 0x10: .up,
        0x15: .clearLine, 0x1A: .suspend, 0x1B: .escape, 0x7F: .backspace,
    ]
}
