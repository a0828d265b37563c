/// What a message needs of a language to be put into words.
package protocol Language {
    var isRightToLeft: Bool { get }
    func translate(_ singular: String, plural: String, count: UInt) -> String
    func format(_ number: Int) -> String
    /// Writes a number with one decimal place.
    func format(tenths: Int) -> String
}

/// The language that messages are written in.
package struct English: Language {
    package let isRightToLeft: Bool = false

    package init() {}

    package func translate(_ singular: String, plural: String, count: UInt) -> String {
        count == 1 ? singular : plural
    }
    package func format(_ number: Int) -> String { number.grouped }
    package func format(tenths: Int) -> String { "\(tenths / 10).\(tenths % 10)" }
}

extension Language {
    /// Writes a number with one decimal place below ten, unless that is a zero, and with none above.
    func format(rough number: Double) -> String {
        guard number < 9.95 else { return format(Int(min(number, 1e15).rounded())) }
        let tenths = Int((number * 10).rounded())
        return tenths % 10 == 0 ? format(tenths / 10) : format(tenths: tenths)
    }
}

extension Message {
    package func text(in language: some Language) -> String {
        let words = filled(in: language)
        switch finish {
        case .none: return words
        case .capital: return words.capitalised
        case .fullStop: return Self.closing(words, in: language)
        case .sentence:
            let beginsWithFileName = words.prefix { $0 != " " }.contains { "./".contains($0) }
            return Self.closing(beginsWithFileName ? words : words.capitalised, in: language)
        }
    }

    private static func closing(_ words: String, in language: some Language) -> String {
        if words.trimmed.last.map(".?!…。？！؟".contains) == true { return words }
        // Translators: this puts a full stop after a sentence.
        return Message("{sentence}.", ["sentence": words]).text(in: language)
    }

    /// The translation with its values. A value is never searched for labels, so users' text stays text.
    private func filled(in language: some Language) -> String {
        // There is nothing to translate in a lone value, and gettext answers "" with the catalogue's header.
        if template.isEmpty { return "" }
        if let (label, value) = values.first, template == "{\(label)}" { return value.text(in: language) }
        let translated =
            if let plural, case .number(let count) = values["count"] {
                language.translate(template, plural: plural, count: count.magnitude)
            } else {
                language.translate(template, plural: template, count: 1)
            }
        let pieces = translated.split(separator: "{", omittingEmptySubsequences: false)
        let words = pieces.dropFirst().reduce(String(pieces[0])) { sentence, piece in
            let label = piece.prefix { $0 != "}" }
            guard let value = values[String(label)] else { return sentence + "{" + piece }
            return sentence + value.embedded(in: language) + piece.dropFirst(label.count + 1)
        }
        // Without the mark, a line that begins with a Latin name would be laid out from the left.
        return language.isRightToLeft && words.hasRightToLeftLetter ? "\u{200F}" + words : words
    }
}

extension Message.Value {
    fileprivate func text(in language: some Language) -> String {
        switch self {
        case .text(let text): text
        case .number(let number): language.format(number)
        case .rough(let number): language.format(rough: number)
        case .time(let reading, let pattern):
            LocalCalendar { _ in 0 }.format(reading, pattern.text(in: language))
        case .message(let message): message.text(in: language)
        }
    }

    /// The value inside a sentence. Among words that run from the right, marks keep a code, a path or a name in its own order.
    fileprivate func embedded(in language: some Language) -> String {
        let text = text(in: language)
        if case .number = self { return text }
        return language.isRightToLeft && !text.hasRightToLeftLetter ? "\u{200E}\(text)\u{200E}" : text
    }
}

extension String {
    /// Whether it has a letter of the blocks from Hebrew to Arabic.
    fileprivate var hasRightToLeftLetter: Bool {
        unicodeScalars.contains { (0x590...0x8FF).contains($0.value) }
    }
}
