extension Failure: CustomStringConvertible {
    /// What failed and to which thing, in lower case and without a full stop.
    package var message: String { (places + [cause]).map(\.text).joined(separator: ": ") }

    /// The next step, where there is one that is the same in every front end.
    package var hint: String? {
        innermostFirst.lazy.compactMap { $0.hint ?? $0.codeHint?.with($0.values) }.first?.text
    }

    package var description: String { message }
}

extension Failure.Clause {
    /// The clause in words. If it ends in a list that was cut short, the value `more` counts what is left out.
    fileprivate var text: String {
        let sentence = (wording ?? codeWording.with(values)).text
        return has("more") ? sentence + "\n  " + Message("and {more} more").with(values).text : sentence
    }

    /// Whether an optional value is given. Empty text and zero stand for none.
    func has(_ label: String) -> Bool { ![nil, .text(""), .number(0)].contains(values[label]) }

    /// Words a path into JSON, which has a quoted key or an entry's number on each line.
    func jsonPlace(_ label: String) -> String {
        guard case .text(let path) = values[label] else { return "" }
        return path.split(separator: "\n").map(String.init)
            .map { Int($0) == nil ? $0 : Message("entry {number}", ["number": $0]).text }
            .joined(separator: ", ")
    }
}
