import Support

// The phrases that say where an entry stands in its input.
extension Message {
    static func line(_ number: Int) -> Message { Message("line {line}", ["line": String(number)]) }

    /// The place of a list's element. `index` counts from zero.
    static func entry(_ index: Int) -> Message { Message("entry {number}", ["number": String(index + 1)]) }

    /// A place that is only the name of a file, an account or a field.
    static func name(_ name: String) -> Message { Message("{name}", ["name": name]) }

    /// This place with its entry's title, if there is one: `line 2 ("Acme")`.
    func titled(_ title: String?) -> Message {
        title.map { Message("{place} ({title})", ["place": self, "title": $0]) } ?? self
    }

    /// This place, narrowed to a part of it: "line 2, entry 8".
    func narrowed(to part: Message) -> Message { Message("{place}, {part}", ["place": self, "part": part]) }

    /// This message with a place before it, if there is one.
    func at(_ place: Message?) -> Message {
        place.map { Message("{place}: {text}", ["place": $0, "text": self]) } ?? self
    }
}
