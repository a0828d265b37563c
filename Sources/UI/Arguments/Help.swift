import Support

extension [Command] {
    /// The usage line for a path of commands, such as "checkem code [OPTION...] QUERY".
    var usage: String {
        let command = self[count - 1]
        let choice = command.subcommands.isEmpty ? [] : [command.action == nil ? "COMMAND" : "[COMMAND]"]
        return
            (map(\.name) + choice + (command.options.isEmpty ? [] : ["[OPTION...]"])
            + command.operands.map(\.synopsis))
            .joined(separator: " ")
    }
}

extension Invocation {
    /// What `--help` prints, 80 columns wide.
    package var help: String {
        var sections = ["usage: \(path.usage)", wrapped(command.summary.sentence)]
        sections += command.details.paragraphs.map { wrapped($0) }
        var rest = command.visibleSubcommands[...]
        while let group = rest.first?.group {
            let members = rest.prefix { $0.group == group }
            sections.append("\(group):\n" + table(members.map { ($0.name, $0.summary) }))
            rest = rest.dropFirst(members.count)
        }
        sections.append("Options:\n" + table((command.options + [.help]).map { ($0.synopsis, $0.summary) }))
        if !command.examples.isEmpty {
            sections.append("Examples:\n" + command.examples.map { "  " + $0 }.joined(separator: "\n"))
        }
        return sections.joined(separator: "\n\n")
    }

    private func table(_ rows: [(term: String, text: String)]) -> String {
        let indent = min(rows.map(\.term.count).max() ?? 0, 22) + 4
        return rows.map { term, text in
            let gap = indent - 2 - term.count
            let lead =
                gap >= 2 ? String(repeating: " ", count: gap) : "\n" + String(repeating: " ", count: indent)
            return "  " + term + lead + wrapped(text, indent: indent)
        }.joined(separator: "\n")
    }

    private func wrapped(_ text: String, indent: Int = 0) -> String {
        var lines: [String] = []
        for word in text.split(whereSeparator: \.isWhitespace) {
            if let last = lines.last, indent + last.count + 1 + word.count <= 80 {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}

extension String {
    var sentence: String { capitalised + "." }

    var paragraphs: [String] {
        split(separator: "\n", omittingEmptySubsequences: false).split(separator: "").map {
            $0.joined(separator: " ")
        }
    }
}
