/// What may be typed next.
package enum Completion: Equatable {
    package struct Word: Equatable {
        package let text: String
        package let summary: String

        package init(_ text: String, _ summary: String = "") {
            self.text = text
            self.summary = summary
        }
    }

    case words([Word])
    case value(Domain)

    /// Finds what can complete a command line. `words` follow the program's name, and the last of them is the
    /// one being typed.
    package init(after words: [String], for program: Command) {
        var command = program
        var operands = 0
        var awaited = Option?.none
        var takesOptions = true
        for word in words.dropLast() {
            if awaited != nil {
                awaited = nil
            } else if takesOptions && word.hasPrefix("-") && word != "-" {
                takesOptions = word != "--"
                awaited = command.option(spelled: word).flatMap { $0.placeholder == nil ? nil : $0 }
            } else if operands == 0, let subcommand = command.subcommand(named: word) {
                command = subcommand
            } else {
                operands += 1
            }
        }
        let typed = words.last ?? ""
        if case let prefix = Self.optionPrefix(of: typed), !prefix.isEmpty {
            self = .value(command.option(spelled: prefix.dropLast())?.domain ?? .anything)
            return
        }
        let operand = command.operands.dropFirst(operands).first ?? command.operands.last { $0.repeats }
        if let awaited {
            self = .value(awaited.domain)
        } else if (takesOptions && typed.hasPrefix("-")) || (operand == nil && command.subcommands.isEmpty) {
            self = .words((command.options + [.help]).map { Word("--\($0.name)", $0.summary) })
        } else {
            self =
                operand.map { .value($0.domain) }
                ?? .words(command.visibleSubcommands.map { Word($0.name, $0.summary) })
        }
    }

    /// The "--kind=" of "--kind=pi", with which each candidate must start; empty for any other word.
    package static func optionPrefix(of word: String) -> String {
        word.hasPrefix("--") ? word.firstIndex(of: "=").map { String(word[...$0]) } ?? "" : ""
    }
}
