import Support

extension Failure {
    /// A front end's own failure, in English that it has put together itself.
    package init(_ english: String, hint: String? = nil, remedy: Remedy? = nil) {
        self.init(saying: .verbatim(english), hint: hint.map(Message.verbatim), remedy: remedy)
    }

    /// What failed and to which thing, in lower case and without a full stop.
    package var statement: Message {
        // Translators: the first says where or when something failed, and the second why.
        (places + [cause]).map(\.statement).joined(by: "{first}: {second}")
    }

    /// The next step, where there is one that is the same in every front end.
    package var nextStep: Message? {
        innermostFirst.lazy.compactMap { $0.hint ?? $0.codeHint?.with($0.values) }.first
    }

    /// The statement in English.
    package var message: String { statement.text }

    /// The next step in English.
    package var hint: String? { nextStep?.text }

    /// The message and its hint on one line, for the journal.
    package var logLine: String { message + (hint.map { " (\($0))" } ?? "") }

    /// The same failure with a remark after it, if there is one.
    package func followed(by remark: Message?) -> Failure {
        remark.map {
            Failure(saying: [statement, $0].joined(by: "{first}; {second}"), hint: nextStep, remedy: remedy)
        } ?? self
    }
}

extension Failure.Clause {
    /// The clause in words. If it ends in a list that was cut short, the value `more` counts what is left out.
    fileprivate var statement: Message {
        let sentence = wording ?? codeWording.with(values)
        return has("more")
            ? Message("{list}\n  and {more} more").with(values).with(["list": .message(sentence)]) : sentence
    }

    /// Whether an optional value is given. Empty text and zero stand for none.
    func has(_ label: String) -> Bool { ![nil, .text(""), .number(0)].contains(values[label]) }

    /// Words what an export lacks, from the counts of unreadable items and of lost accounts.
    func gaps(_ unread: String, _ lost: String) -> Message {
        let gaps = [
            unread: Message(
                "{count} keyring item that could not be read",
                plural: "{count} keyring items that could not be read"),
            lost: Message("{count} missing account", plural: "{count} missing accounts"),
        ]
        return [unread, lost].filter(has).compactMap {
            gaps[$0]?.with(["count": values[$0] ?? .number(0)])
        }.joined(by: "{first} and {second}")
    }

    /// Words a path into JSON, which has a quoted key or an entry's number on each line.
    func jsonPlace(_ label: String) -> Message {
        guard case .text(let path) = values[label] else { return "" }
        return path.split(separator: "\n").map(String.init)
            .map { Int($0) == nil ? .verbatim($0) : Message("entry {number}", ["number": $0]) }.list
    }
}
