internal import FoundationEssentials

/// Foundation's JSON, with errors that never quote the input.
package enum JSON {
    package enum Style {
        /// Indented, with control characters escaped.
        case readable
        /// One line, with control characters escaped.
        case line
        /// One line of ASCII, which every keyring can store.
        case ascii
    }

    package static func encode(_ value: some Encodable, style: Style = .readable) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [
            .sortedKeys, .withoutEscapingSlashes, style == .readable ? .prettyPrinted : [],
        ]
        let text = String(decoding: try encoder.encode(value), as: UTF8.self)
        guard text.utf8.contains(where: { $0 >= 0x7F }) else { return text }
        return text.unicodeScalars.reduce(into: "") { result, scalar in
            if scalar.value >= 0x7F && (style == .ascii || scalar.isControl) {
                for unit in scalar.utf16 { result += "\\u" + unit.padded(to: 4, radix: 16) }
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
    }

    package static func decode<Value: Decodable>(_ type: Value.Type, from text: String) throws(Failure)
        -> Value
    {
        do {
            // Foundation traps if the bracket that is one too deep is the last byte.
            return try JSONDecoder().decode(type, from: Data((text + "\n").utf8))
        } catch let error as DecodingError {
            throw JSONOutline(text).fault ?? failure(from: error)
        } catch {
            throw error as? Failure ?? Failure(.jsonMalformed)
        }
    }

    private static func failure(from error: DecodingError) -> Failure {
        func lines(_ path: [any CodingKey]) -> String {
            path.map { $0.intValue.map { String($0 + 1) } ?? $0.stringValue.quoted }.joined(separator: "\n")
        }
        return switch error {
        case .keyNotFound(let key, let context):
            Failure(.jsonKeyMissing, ["path": lines(context.codingPath + [key])])
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
            context.codingPath.isEmpty
                ? Failure(.jsonWrongShape) : Failure(.jsonWrongType, ["path": lines(context.codingPath)])
        @unknown default: Failure(.jsonMalformed)
        }
    }
}
