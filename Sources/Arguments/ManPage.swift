import Basics

extension Command {
    /// The roff source of this program's page in section 1. Each of `sections` is a heading and its paragraphs.
    package func manPage(sections: KeyValuePairs<String, String>) -> String {
        var lines = [
            ".TH \(name.uppercased()) 1 \"\" \"\(Product.name) \(Product.version)\" \"User Commands\"",
            ".SH NAME", "\(name) \\- \(summary.roff)", ".SH SYNOPSIS", [self].usage.roff, ".SH DESCRIPTION",
        ]
        lines += body + [".SH COMMANDS"] + visibleSubcommands.flatMap { $0.manSections(under: [self]) }
        for (heading, text) in sections {
            lines += [".SH \(heading)"] + text.paragraphs.flatMap { [".PP", $0.roff] }
        }
        return lines.joined(separator: "\n")
    }

    private func manSections(under parents: [Command]) -> [String] {
        let path = parents + [self]
        return [".SS \"\(path.usage.roff)\"", summary.sentence.roff] + body
            + visibleSubcommands.flatMap { $0.manSections(under: path) }
    }

    private var body: [String] {
        details.paragraphs.flatMap { [".PP", $0.roff] }
            + options.flatMap { [".TP", "\\fB\($0.synopsis.roff)\\fR", $0.summary.sentence.roff] }
            + (examples.isEmpty ? [] : [".PP", ".RS", ".EX"] + examples.map(\.roff) + [".EE", ".RE"])
    }
}

extension String {
    /// Escaped so that roff prints it as it is, and so that options can be copied from the page.
    fileprivate var roff: String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti",
        ]
        let text = unicodeScalars.map {
            escapes[$0]
                ?? ($0.isASCII ? String($0) : "\\[u\($0.value.padded(to: 4, radix: 16).uppercased())]")
        }
        return (hasPrefix(".") ? "\\&" : "") + text.joined()
    }
}
