/// A value to be written, as TOML or as JSON.
package enum TOMLValue: Equatable, Encodable, Sendable {
    case boolean(Bool)
    case integer(Int)
    case string(String)
    case array([TOMLValue])
    case table([String: TOMLValue])

    /// The value as TOML spells it on one line.
    var literal: String {
        switch self {
        case .boolean(let boolean): return "\(boolean)"
        case .integer(let integer): return "\(integer)"
        case .array(let items): return "[\(items.map(\.literal).joined(separator: ", "))]"
        case .table(let entries): return "{ \(entries.map(Self.line).sorted().joined(separator: ", ")) }"
        case .string(let text):
            let escaped = text.unicodeScalars.map {
                $0 == "\"" || $0 == "\\"
                    ? "\\\($0)" : $0.isControl ? "\\u" + $0.value.padded(to: 4, radix: 16) : "\($0)"
            }
            return "\"\(escaped.joined())\""
        }
    }

    static func line(key: String, value: TOMLValue) -> String {
        let isBare = key.unicodeScalars.allSatisfy {
            $0 == "-" || ("a"..."z").contains($0) || ("0"..."9").contains($0)
        }
        return "\(isBare ? key : string(key).literal) = \(value.literal)"
    }

    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .boolean(let boolean): try boolean.encode(to: encoder)
        case .integer(let integer): try integer.encode(to: encoder)
        case .string(let text): try text.encode(to: encoder)
        case .array(let items): try items.encode(to: encoder)
        case .table(let entries): try entries.encode(to: encoder)
        }
    }
}
