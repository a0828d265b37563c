extension StringProtocol {
    /// The text without white space, or the invisible marks of copy and paste, at either end.
    package var trimmed: String {
        var scalars = Substring(self).unicodeScalars.drop(while: \.isBlank)
        while scalars.last?.isBlank == true { scalars.removeLast() }
        return String(scalars)
    }

    /// The text made safe to show. Control characters become U+FFFD, so text cannot move a cursor or reorder
    /// a line.
    package var printable: String {
        guard unicodeScalars.contains(where: \.isControl) else { return String(self) }
        return String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? "\u{FFFD}" : $0 }))
    }

    /// The text without the invisible marks with which a page says where a line may break, or which way it runs. Those that
    /// shape a name, such as joiners, stay.
    package var withoutLayoutMarks: String {
        let marks: Set<UInt32> = [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
        guard utf8.contains(where: { $0 >= 0x80 }) else { return String(self) }
        return String(String.UnicodeScalarView(unicodeScalars.filter { !marks.contains($0.value) }))
    }

    package var capitalised: String { prefix(1).uppercased() + dropFirst() }

    /// The text made printable, put in quotes and cut to a length that suits a message.
    package var quoted: String {
        "\"\(String(unicodeScalars.prefix(60).map(Character.init)).printable)\(unicodeScalars.count > 60 ? "…" : "")\""
    }

    /// The candidate that is fewest edits away, if one is near enough to be what was meant.
    package func nearest(in candidates: [String]) -> String? {
        let typed = Array(lowercased().utf8.prefix(64))
        let scored = candidates.map { candidate in
            let name = Array(candidate.utf8.prefix(64))
            let extends = typed.count >= 3 && (name.starts(with: typed) || typed.starts(with: name))
            return (name: candidate, edits: Swift.min(editDistance(typed, name), extends ? 2 : .max))
        }
        guard let best = scored.min(by: { $0.edits < $1.edits }) else { return nil }
        return best.edits <= Swift.max(2, typed.count / 2) ? best.name : nil
    }
}

extension Unicode.Scalar {
    /// Whether it is white space, a zero-width space, a direction mark or a byte order mark.
    package var isBlank: Bool {
        properties.isWhitespace || [0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF].contains(value)
    }

    package var base32Value: Int? {
        switch self {
        case "A"..."Z": Int(value) - 0x41
        case "a"..."z": Int(value) - 0x61
        case "2"..."7": Int(value) - 0x32 + 26
        default: nil
        }
    }

    /// Whether it is padding or a separator that sites put in a key.
    package var isKeyFiller: Bool { self == "=" || isBlank || isInvisible || properties.isDash }

    /// Whether it shows as nothing, so that nobody can know that they have copied it.
    package var isInvisible: Bool {
        value >= 0x80 && (properties.isDefaultIgnorableCodePoint || properties.generalCategory == .format)
    }

    /// Whether it acts on a terminal or on the text around it instead of showing itself.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
        default: false
        }
    }
}

/// Levenshtein's distance.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
    var row = Array(0...right.count)
    for (index, byte) in left.enumerated() {
        var diagonal = row[0]
        row[0] = index + 1
        for (column, other) in right.enumerated() {
            let replaced = diagonal + (byte == other ? 0 : 1)
            diagonal = row[column + 1]
            row[column + 1] = min(replaced, diagonal + 1, row[column] + 1)
        }
    }
    return row[right.count]
}

extension String {
    /// The text with a bare line feed in place of each CRLF, and of each carriage return by itself.
    package var withLineFeeds: String {
        let carriageReturn = UInt8(ascii: "\r")
        let lineFeed = UInt8(ascii: "\n")
        guard utf8.contains(carriageReturn) else { return self }
        var result: [UInt8] = []
        var previous: UInt8 = 0
        for byte in utf8 {
            if byte != lineFeed || previous != carriageReturn {
                result.append(byte == carriageReturn ? lineFeed : byte)
            }
            previous = byte
        }
        return String(decoding: result, as: UTF8.self)
    }
}
