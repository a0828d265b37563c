import Identity
import Support

extension Command {
    /// Headings, each with its terms and what they mean.
    package typealias Glossaries = KeyValuePairs<String, KeyValuePairs<String, String>>

    /// The roff source of this program's page in section 1.
    package func manPage(glossaries: Glossaries, seeAlso: KeyValuePairs<String, Int>) -> String {
        var lines = [
            ".TH \(name.uppercased()) 1 \"\" \"\(Product.name) \(Product.version)\" \"User Commands\"",
            // Turn off hyphenation, since a split option or command could not be searched for.
            ".nh", ".ad l",
            ".SH NAME", "\(name) \\- \(summary.roff)",
            ".SH SYNOPSIS", ".B \(name)", [self].usage.dropFirst(name.count).trimmed.roff,
            ".SH DESCRIPTION",
        ]
        lines += body + [".SH COMMANDS"] + visibleSubcommands.flatMap { $0.manSections(under: [self]) }
        for (heading, terms) in glossaries { lines += [".SH \(heading)"] + terms.flatMap(Self.definition) }
        lines += [".SH SEE ALSO", seeAlso.map { ".BR \($0.roff) (\($1))" }.joined(separator: ",\n")]
        return lines.joined(separator: "\n")
    }

    private func manSections(under parents: [Command]) -> [String] {
        let path = parents + [self]
        return [".SS \"\(path.usage.roff)\"", summary.sentence.roff] + body
            + visibleSubcommands.flatMap { $0.manSections(under: path) }
    }

    private var body: [String] {
        details.paragraphs.flatMap { [".PP", $0.roff] }
            + options.flatMap { Self.definition(of: $0.synopsis, as: $0.summary.sentence) }
            + (examples.isEmpty ? [] : [".PP", ".EX"] + examples.map { "$ " + $0.roff } + [".EE"])
    }

    private static func definition(of term: String, as text: String) -> [String] {
        [".TP", "\\fB\(term.roff)\\fR", text.roff]
    }
}

extension String {
    /// The text escaped so that roff prints it as it is, and so that options can be copied from the page.
    fileprivate var roff: String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti", "`": "\\(ga", "^": "\\(ha",
        ]
        let text = unicodeScalars.map {
            escapes[$0]
                ?? ($0.isASCII ? String($0) : "\\[u\($0.value.padded(to: 4, radix: 16).uppercased())]")
        }
        return (hasPrefix(".") ? "\\&" : "") + text.joined()
    }
}
