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

    /// `words` follow the program's name, and the last of them is the one being typed.
    package init(after words: [String], for program: Command) {
        var (command, operands, awaited) = (program, 0, Option?.none)
        for word in words.dropLast() where word != "=" {
            if awaited != nil {
                awaited = nil
            } else if word.hasPrefix("-") {
                awaited = command.option(spelled: word).flatMap { $0.placeholder == nil ? nil : $0 }
            } else if operands == 0, let subcommand = command.subcommands.first(where: { $0.name == word }) {
                command = subcommand
            } else {
                operands += 1
            }
        }
        let operand = command.operands.dropFirst(operands).first ?? command.operands.last { $0.repeats }
        if let awaited {
            self = .value(awaited.domain)
        } else if words.last?.hasPrefix("-") == true || (operand == nil && command.subcommands.isEmpty) {
            self = .words((command.options + [.help]).map { Word("--\($0.name)", $0.summary) })
        } else {
            self =
                operand.map { .value($0.domain) }
                ?? .words(command.visibleSubcommands.map { Word($0.name, $0.summary) })
        }
    }
}
