/// Text for people: one whole sentence with labelled values. It is put into words only at the edge.
///
///     Message("{account} is no longer there", ["account": title])
///     Message("{count} account is missing", plural: "{count} accounts are missing", ["count": lost])
package struct Message: Equatable, Sendable {
    package typealias Values = [String: any MessageValue]

    /// What fills a label. Numbers and times take the language's own form, and `count` also chooses the plural.
    package enum Value: Equatable, Sendable {
        case text(String)
        case number(Int)
        /// A number that is rounded to one decimal place below ten, and to none above.
        case rough(Double)
        /// What local clocks read, in seconds since 1970, and the `strftime` pattern to write it by.
        case time(reading: Int, pattern: Message)
        case message(Message)
    }

    /// What is done to the words once they are in their language.
    enum Finish { case none, capital, fullStop, sentence }

    let template: String
    let plural: String?
    private(set) var values: [String: Value]
    private(set) var finish = Finish.none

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

    /// The same words with a capital first letter.
    package var capitalised: Message { finished(.capital) }

    /// The same words with a full stop, unless they end in some other mark.
    package var withFullStop: Message { finished(.fullStop) }

    /// The same words with a capital and a full stop, for those that are worded to go after "error:".
    package var sentence: Message { finished(.sentence) }

    /// The words in English, for the terminal, the journal and JSON. `localized` has them for the desktop.
    package var text: String { text(in: English()) }

    private func finished(_ finish: Finish) -> Message {
        var message = self
        message.finish = finish
        return message
    }
}

extension Message: ExpressibleByStringLiteral, CustomStringConvertible {
    package init(stringLiteral template: StaticString) { self.init(template) }
    package var description: String { text }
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

// A failure's text and whole numbers are stored and sent. Its other values are not, and come back empty.
extension Message.Value: Codable {
    package init(from decoder: any Decoder) throws {
        self = try (try? Int(from: decoder)).map(Self.number) ?? .text(String(from: decoder))
    }

    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let text): try text.encode(to: encoder)
        case .number(let number): try number.encode(to: encoder)
        case .rough, .time, .message: try "".encode(to: encoder)
        }
    }
}

extension [Message] {
    /// The phrases with commas between.
    package var list: Message {
        // Translators: this stands between the items of a list.
        joined(by: "{first}, {second}")
    }

    /// The sentences, one after another.
    package var paragraph: Message {
        // Translators: this stands between two whole sentences.
        joined(by: "{first} {second}")
    }

    /// Separate facts on one line, with dots between.
    package var facts: Message { joined(by: "{first} · {second}") }

    package var lines: Message { joined(by: "{first}\n{second}") }

    package var paragraphs: Message { joined(by: "{first}\n\n{second}") }

    /// Joins them two at a time, by a message with the labels `first` and `second`.
    package func joined(by pair: Message) -> Message {
        dropFirst().reduce(first ?? "") { pair.with(["first": .message($0), "second": .message($1)]) }
    }
}

extension [Message?] {
    /// Those that are there.
    package var present: [Message] { compactMap(\.self) }
}
