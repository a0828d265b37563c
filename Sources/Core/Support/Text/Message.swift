import CGettext

/// Text for people: one whole sentence with labelled values. It is put into words only at the edge.
///
///     Message("{account} is no longer there", ["account": title])
///     Message("{count} account is missing", plural: "{count} accounts are missing", ["count": lost])
package struct Message: Equatable, Sendable {
    package typealias Values = [String: any MessageValue]

    /// What fills a label. A number is written with separators, and `count` also chooses the plural.
    package enum Value: Equatable, Sendable {
        case text(String)
        case number(Int)
        case message(Message)
    }

    private let template: String
    private let plural: String?
    private var values: [String: Value]

    package init(_ template: StaticString, plural: StaticString? = nil, _ values: Values = [:]) {
        self.template = template.description
        self.plural = plural?.description
        self.values = values.mapValues(\.messageValue)
    }

    /// Text that is not ours to word, such as a name or what another program said.
    package static func verbatim(_ text: String) -> Message { Message("{text}", ["text": text]) }

    /// The same sentence with more values.
    package func with(_ more: [String: Value]) -> Message {
        var message = self
        message.values.merge(more) { $1 }
        return message
    }

    /// The sentence, from gettext. A value is never searched for labels, so users' text stays text.
    package var text: String {
        let pieces = translated.split(separator: "{", omittingEmptySubsequences: false)
        return pieces.dropFirst().reduce(String(pieces[0])) { sentence, piece in
            let label = piece.prefix { $0 != "}" }
            guard let value = values[String(label)] else { return sentence + "{" + piece }
            return sentence + value.text + piece.dropFirst(label.count + 1)
        }
    }

    private var translated: String {
        guard let plural, case .number(let count) = values["count"] else {
            return gettext(template, plural: template, count: 1)
        }
        return gettext(template, plural: plural, count: count.magnitude)
    }
}

/// Looks up a translation. gettext may return one of its arguments, so those must live until it is copied.
package func gettext(_ singular: String, plural: String, count: UInt) -> String {
    singular.withCString { one in plural.withCString { String(cString: dngettext("checkem", one, $0, count)) }
    }
}

extension Message: ExpressibleByStringLiteral, CustomStringConvertible {
    package init(stringLiteral template: StaticString) { self.init(template) }
    package var description: String { text }
}

extension Message.Value {
    fileprivate var text: String {
        switch self {
        case .text(let text): text
        case .number(let number): number.grouped
        case .message(let message): message.text
        }
    }
}

package protocol MessageValue {
    var messageValue: Message.Value { get }
}

extension String: MessageValue {
    package var messageValue: Message.Value { .text(self) }
}

extension Int: MessageValue {
    package var messageValue: Message.Value { .number(self) }
}

extension Message.Value: MessageValue {
    package var messageValue: Message.Value { self }
}

extension Message: MessageValue {
    package var messageValue: Value { .message(self) }
}

// A failure's values are stored and sent. A sentence inside one is not, and comes back empty.
extension Message.Value: Codable {
    package init(from decoder: any Decoder) throws {
        self = try (try? Int(from: decoder)).map(Self.number) ?? .text(String(from: decoder))
    }

    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let text): try text.encode(to: encoder)
        case .number(let number): try number.encode(to: encoder)
        case .message: try "".encode(to: encoder)
        }
    }
}

extension [Message] {
    /// The phrases with commas between.
    package var list: String { map(\.text).joined(separator: ", ") }
}
