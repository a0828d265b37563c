import Support

extension Failure {
    /// A front end's own failure, in English that it has put together itself.
    package init(_ english: String, hint: String? = nil, remedy: Remedy? = nil) {
        self.init(saying: .verbatim(english), hint: hint.map(Message.verbatim), remedy: remedy)
    }

    /// What failed and to which thing, in lower case and without a full stop.
    package var message: String { (places + [cause]).map(\.text).joined(separator: ": ") }

    /// The next step, where there is one that is the same in every front end.
    package var hint: String? {
        innermostFirst.lazy.compactMap { $0.hint ?? $0.codeHint?.with($0.values) }.first?.text
    }

    /// The message and its hint on one line, for the journal.
    package var logLine: String { message + (hint.map { " (\($0))" } ?? "") }

    /// The same failure with a remark after it, if there is one.
    package func followed(by remark: Message?) -> Failure {
        remark.map { Failure("\(message); \($0)", hint: hint, remedy: remedy) } ?? self
    }
}

extension Failure.Clause {
    /// The clause in words. If it ends in a list that was cut short, the value `more` counts what is left out.
    fileprivate var text: String {
        let sentence = (wording ?? codeWording.with(values)).text
        return has("more") ? sentence + "\n  " + Message("and {more} more").with(values).text : sentence
    }

    /// Whether an optional value is given. Empty text and zero stand for none.
    func has(_ label: String) -> Bool { ![nil, .text(""), .number(0)].contains(values[label]) }

    /// Words what an export lacks, from the counts of unreadable items and of lost accounts.
    func gaps(_ unread: String, _ lost: String) -> String {
        let gaps = [
            unread: Message(
                "{count} keyring item that could not be read",
                plural: "{count} keyring items that could not be read"),
            lost: Message("{count} missing account", plural: "{count} missing accounts"),
        ]
        return [unread, lost].filter(has).compactMap {
            gaps[$0]?.with(["count": values[$0] ?? .number(0)]).text
        }.joined(separator: " and ")
    }

    /// Words a path into JSON, which has a quoted key or an entry's number on each line.
    func jsonPlace(_ label: String) -> String {
        guard case .text(let path) = values[label] else { return "" }
        return path.split(separator: "\n").map(String.init)
            .map { Int($0) == nil ? $0 : Message("entry {number}", ["number": $0]).text }
            .joined(separator: ", ")
    }
}
