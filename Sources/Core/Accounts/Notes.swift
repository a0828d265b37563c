// A note may hold recovery codes, so no change to one loses its text.
extension Details {
    /// Sets the note, and keeps the present one as the newest of the earlier notes.
    package mutating func replaceNote(with text: String) {
        guard text != note else { return }
        let old = note
        note = text
        history.earlierNotes.removeAll { $0 == text }
        keepAsNewestEarlierNote(old)
    }

    package mutating func keepAsNewestEarlierNote(_ text: String) {
        guard !text.isEmpty, text != note else { return }
        let others = history.earlierNotes.filter { $0 != text }
        history.earlierNotes = [text] + others.prefix(History.mostEarlierNotes - 1)
    }

    /// Adds old notes after the earlier ones, as far as there is room.
    package mutating func keepAsOldestEarlierNotes(_ texts: [String]) {
        for text in texts where history.earlierNotes.count < History.mostEarlierNotes {
            let isKept = text.isEmpty || text == note || history.earlierNotes.contains(text)
            if !isKept { history.earlierNotes.append(text) }
        }
    }

    /// Whether the present note or an earlier one has all of a text.
    package func hasHad(note text: String) -> Bool {
        note.holds(note: text) || history.earlierNotes.contains { $0.holds(note: text) }
    }
}

extension String {
    /// The parts of a note between its empty lines.
    package var paragraphs: [String] {
        utf8.split(separator: "\n\n".utf8).map { part in
            let lines = part.split(separator: UInt8(ascii: "\n"))
            return String(decoding: Array(lines.joined(separator: "\n".utf8)), as: UTF8.self)
        }.filter { !$0.isEmpty }
    }

    /// Whether each paragraph of `other` stands in this note, as whole lines.
    package func holds(note other: String) -> Bool {
        guard other != self else { return true }
        let text = Array("\n\(self)\n".utf8)
        return other.paragraphs.allSatisfy { text.firstRange(of: "\n\($0)\n".utf8) != nil }
    }
}
