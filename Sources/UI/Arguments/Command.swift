import Support

/// A command, described once: the parser, the help, the completions and the man page all read this.
package struct Command: Sendable {
    package typealias Action = @MainActor (Invocation) throws -> Void

    package let name: String
    /// Other names that the parser takes.
    package let aliases: [String]
    /// The heading that its parent's help lists it under.
    private(set) var group = "Commands"
    /// A summary of one line, in lower case and without a full stop.
    package let summary: String
    /// The longer help, in paragraphs separated by blank lines.
    package let details: String
    package let operands: [Operand]
    package let options: [Option]
    /// Examples, each a whole command line.
    package let examples: [String]
    package let subcommands: [Command]
    /// Whether it is only for our own programs and scripts, and so is left out of help, completions and the
    /// man page.
    package let isHidden: Bool
    /// What it does, or nil if it needs a subcommand.
    package let action: Action?

    package init(
        _ name: String, _ summary: String, aliases: [String] = [], details: String = "",
        operands: [Operand] = [],
        options: [Option] = [],
        examples: [String] = [], subcommands: [Command] = [], isHidden: Bool = false, action: Action? = nil
    ) {
        self.name = name
        self.aliases = aliases
        self.summary = summary
        self.details = details
        self.operands = operands
        self.options = options
        self.examples = examples
        self.subcommands = subcommands
        self.isHidden = isHidden
        self.action = action
    }

    /// The commands, each under its heading, for a parent's `subcommands`.
    package static func grouped(_ groups: KeyValuePairs<String, [Command]>) -> [Command] {
        groups.flatMap { heading, commands in
            commands.map { command in
                var command = command
                command.group = heading
                return command
            }
        }
    }

    func subcommand(named word: String) -> Command? {
        subcommands.first { $0.name == word || $0.aliases.contains(word) }
    }

    var visibleSubcommands: [Command] { subcommands.filter { !$0.isHidden } }

    func option(spelled word: some StringProtocol) -> Option? {
        (options + [.help]).first { word == "--\($0.name)" || word == $0.letter.map { "-\($0)" } ?? "" }
    }
}

/// What a value can be, for completion.
package enum Domain: Equatable, Sendable {
    case anything, file, account, removedAccount, kind
    /// A fixed set of values. The parser refuses any other value for an option. For an operand they are only
    /// suggestions.
    case oneOf([String])
}

package struct Operand: Sendable {
    package enum Count: Sendable { case one, optional, many, any }

    let name: String
    let count: Count
    let domain: Domain

    package init(_ name: String, _ count: Count = .one, _ domain: Domain = .anything) {
        self.name = name
        self.count = count
        self.domain = domain
    }

    var isRequired: Bool { count == .one || count == .many }
    var repeats: Bool { count == .many || count == .any }

    var synopsis: String {
        let text = name + (repeats ? "..." : "")
        return isRequired ? text : "[\(text)]"
    }
}

package struct Option: Sendable {
    package static let help: Option = Option("help", letter: "h", "show this help")

    let name: String
    let letter: Character?
    /// The value's name in the help; nil for a flag.
    let placeholder: String?
    let domain: Domain
    let repeats: Bool
    let summary: String

    package init(
        _ name: String, letter: Character? = nil, value placeholder: String? = nil,
        _ domain: Domain = .anything,
        repeats: Bool = false, _ summary: String
    ) {
        self.name = name
        self.letter = letter
        self.placeholder = placeholder
        self.domain = domain
        self.repeats = repeats
        self.summary = summary
    }

    package init(
        _ name: String, letter: Character? = nil, value placeholder: String? = nil, _ summary: String
    ) {
        self.init(name, letter: letter, value: placeholder, .anything, summary)
    }

    /// Whether its value is what other programs take as an operand.
    var takesName: Bool { [.file, .account, .kind].contains(domain) || placeholder == "TEXT" }

    var synopsis: String {
        let value =
            if case .oneOf(let choices) = domain { choices.joined(separator: "|") } else { placeholder }
        return (letter.map { "-\($0), " } ?? "") + "--\(name)" + (value.map { " \($0)" } ?? "")
    }
}

/// The command line itself is wrong, which has its own exit status.
package struct Misuse: Explained {
    package let failure: Failure

    package init(_ message: String, hint: String? = nil) {
        // The command line is always in English, so its sentences are not translated.
        func verbatim(_ text: String) -> Message { Message("{text}", ["text": text]) }
        failure = Failure(saying: verbatim(message), hint: hint.map(verbatim))
    }
}
