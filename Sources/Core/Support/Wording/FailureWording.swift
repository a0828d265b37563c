extension Failure {
    /// What failed and to which thing, in lower case and without a full stop.
    package var message: String { (places + [cause]).map(\.text).joined(separator: ": ") }

    /// The next step, where there is one that is the same in every front end.
    package var hint: String? {
        if code == .english {
            return cause.values["hint"] == .text("") ? nil : Message("{hint}").with(cause.values).text
        }
        return (cause.hint ?? code.hint?.with(cause.values))?.text
    }
}

extension Failure.Clause {
    fileprivate var text: String { (wording ?? code.wording.with(values)).text }
}

extension Failure.Code {
    fileprivate var wording: Message {
        switch self {
        case .other: "something went wrong"
        case .unexpected: "{error}"
        case .place: "{name}"
        case .english: "{text}"
        case .unreadableInput: "the file cannot be read"
        case .configMistake: "gets.toml has a mistake"
        }
    }

    fileprivate var hint: Message? { nil }
}
