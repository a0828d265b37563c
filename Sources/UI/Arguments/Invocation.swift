import Support

/// A parsed command line.
package struct Invocation {
    /// The commands named, from the program down to the subcommand.
    package private(set) var path: [Command]
    package private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]

    package var command: Command { path[path.count - 1] }

    package func has(_ option: Option) -> Bool { values[option.name] != nil }

    package func value(_ option: Option) -> String? { values[option.name]?.last }

    package func values(_ option: Option) -> [String] { values[option.name] ?? [] }

    package func integer(_ option: Option, in range: ClosedRange<Int>) throws(Misuse) -> Int? {
        guard let text = value(option) else { return nil }
        guard let number = Int(text.trimmed), range.contains(number) else {
            throw Misuse(
                "--\(option.name) must be a whole number from \(range.lowerBound.grouped) to \(range.upperBound.grouped)"
            )
        }
        return number
    }

    package func refuseTogether(_ options: Option...) throws(Misuse) {
        let given = options.filter(has)
        guard given.count < 2 else {
            throw Misuse("--\(given[0].name) and --\(given[1].name) cannot be used together")
        }
    }

    /// Parses the words. No error repeats an operand or a value: somebody may have pasted a key there.
    package init(_ words: [String], for program: Command) throws(Misuse) {
        path = [program]
        var rest = words[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            } else if word.hasPrefix("-") && word != "-" && Int(word) == nil {
                try read(option: word, from: &rest)
            } else if operands.isEmpty, let subcommand = command.subcommand(named: word) {
                path.append(subcommand)
            } else if !command.subcommands.isEmpty && command.operands.isEmpty {
                throw unknown("command", word, among: command.visibleSubcommands.map(\.name))
            } else {
                operands.append(word)
            }
        }
        if !has(.help) { try countOperands() }
    }

    private mutating func read(option word: String, from rest: inout ArraySlice<String>) throws(Misuse) {
        var parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
            String.init)
        if parts.count == 1, word.count > 2, command.option(spelled: word.prefix(2))?.placeholder != nil {
            parts = [String(word.prefix(2)), String(word.dropFirst(2))]
        }
        guard let option = command.option(spelled: parts[0]) else {
            throw unknown("option", parts[0], among: (command.options + [.help]).map { "--\($0.name)" })
        }
        guard let placeholder = option.placeholder else {
            guard parts.count == 1 else { throw misuse("--\(option.name) takes no value") }
            values[option.name] = []
            return
        }
        guard var value = parts.dropFirst().first ?? rest.popFirst() else {
            throw misuse("--\(option.name) needs \(placeholder)")
        }
        if case .oneOf(let choices) = option.domain {
            let typed = value.lowercased().filter { $0 != "-" }
            guard let choice = choices.first(where: { $0.lowercased() == typed }) else {
                throw misuse("--\(option.name) must be one of \(choices.joined(separator: ", "))")
            }
            value = choice
        }
        guard option.repeats || !has(option) else { throw misuse("--\(option.name) is given twice") }
        values[option.name, default: []].append(value)
    }

    private func countOperands() throws(Misuse) {
        if let missing = command.operands.dropFirst(operands.count).first(where: \.isRequired) {
            throw misuse("\(missing.name) is missing")
        }
        guard operands.count <= command.operands.count || command.operands.contains(where: \.repeats) else {
            let likely = command.options.filter(\.takesName).map { "--\($0.name)" }.joined(separator: " or ")
            let complaint =
                command.operands.isEmpty
                ? "\"\(fullName)\" takes no arguments"
                : "too many arguments; put a name with spaces in quotes"
            throw misuse(complaint + (likely.isEmpty ? "" : "; did you leave out \(likely)?"))
        }
        guard command.action != nil else { throw misuse("\"\(fullName)\" needs a command") }
    }

    private var fullName: String { path.map(\.name).joined(separator: " ") }

    private func misuse(_ message: String) -> Misuse { Misuse(message, hint: "see \"\(fullName) --help\"") }

    private func unknown(_ what: String, _ word: String, among known: [String]) -> Misuse {
        // Other programs take a password as "-pVALUE".
        let hasValue = word.hasPrefix("-") && !word.hasPrefix("--") && word.count > 2
        let shown = word.count < 16 && !hasValue ? " \(word.quoted)" : ""
        return misuse(
            "unknown \(what)\(shown)" + (word.nearest(in: known).map { "; did you mean \"\($0)\"?" } ?? ""))
    }
}
