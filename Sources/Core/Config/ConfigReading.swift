import Gets

/// The result of reading a gets.toml that may have mistakes. A table with one keeps its last good values.
package struct ConfigReading: Sendable {
    /// The number of mistakes after which the whole file counts as unreadable.
    private static let mostMistakes = 16

    package private(set) var config: Config = Config()
    package private(set) var mistakes: [ConfigError] = []
    /// The tables that could not be read.
    package private(set) var unread: Set<Table> = []
    /// The text with the lines of those tables emptied, so that the rest can be edited.
    package private(set) var readableText: String = ""
    /// The tables that are neither readable nor remembered.
    private var unknown: Set<Table> = []

    /// Reads `text`, which is nil for an unreadable file. `lastGood` is the `goodText` of an earlier reading.
    package init(_ text: String?, lastGood: String) {
        var sections = Section.all(in: text ?? "")
        if text == nil { unread = Set(Table.allCases) }
        while true {
            let remembered = unread.isEmpty ? [:] : Self.tables(remembered: lastGood)
            unknown = unread.subtracting(remembered.keys)
            readableText = sections.map(\.text).joined(separator: "\n")
            do {
                var tables = try Config.tables(in: readableText)
                for table in unread {
                    tables[table] = remembered[table]
                }
                config = try Config(
                    tables: tables, knowsCustomKinds: unread.isDisjoint(with: [.custom, .gets]))
                break
            } catch {
                drop(cause: error, from: &sections)
            }
        }
        if unread.contains(.privacy) { config.privacy.hidesCodes = true }
        if unknown.contains(.privacy) { config.privacy.allowsSearch = false }
        if unknown.contains(.notify) { config.notify.showCode = false }
    }

    /// The tables in effect as TOML, to be remembered.
    package var goodText: String {
        Table.allCases.filter { !unknown.contains($0) }.map {
            TOMLValue.line(key: $0.rawValue, value: config.value(of: $0)) + "\n"
        }.joined()
    }

    /// Parses the remembered tables. A damaged record counts as empty.
    private static func tables(remembered text: String) -> [Table: [TOMLNode]] {
        guard let tables = try? Config.tables(in: text),
            (try? Config(tables: tables, knowsCustomKinds: false)) != nil
        else { return [:] }
        return tables
    }

    private mutating func drop(cause error: ConfigError, from sections: inout [Section]) {
        mistakes.append(error)
        // An unclosed bracket or quote is noticed only further down, so each section is tried by itself first.
        let culprit =
            sections.firstIndex { (try? TOMLNode.parse($0.text)) == nil } ?? sections.lastIndex {
                $0.firstLine <= error.line
            } ?? 0
        unread.formUnion(mistakes.count < Self.mostMistakes ? sections[culprit].tables : Set(Table.allCases))
        for index in sections.indices
        where index == culprit || mistakes.count >= Self.mostMistakes
            || sections[index].table.map(unread.contains) == true
        {
            sections[index].lines = sections[index].lines.map { _ in "" }
        }
    }
}

/// A heading with the lines under it, or one key that stands above every heading.
private struct Section {
    let firstLine: Int
    var lines: [Substring]

    var text: String { lines.joined(separator: "\n") }

    static func all(in text: String) -> [Section] {
        var sections = [Section(firstLine: 1, lines: [])]
        var isUnderHeading = false
        for (index, line) in text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
            let start = line.trimmed
            isUnderHeading = isUnderHeading || start.hasPrefix("[")
            let opensSection = start.hasPrefix("[") || !isUnderHeading && start.first?.isLetter == true
            if opensSection && index > 0 { sections.append(Section(firstLine: index + 1, lines: [])) }
            sections[sections.count - 1].lines.append(line)
        }
        return sections
    }

    var table: Table? { lines.first.flatMap { Self.names(in: $0).first }.flatMap(Table.init) }

    /// The tables that the section was meant for: the one that it names or misspells, and those of its misplaced keys.
    var tables: Set<Table> {
        let names = lines.flatMap(Self.names)
        let own = table ?? names.first?.nearest(in: Table.allCases.map(\.rawValue)).flatMap(Table.init)
        let strays = Set(names).subtracting(own?.keys ?? [])
        return Set(Table.allCases.filter { $0 == own || !strays.isDisjoint(with: $0.keys + [$0.rawValue]) })
    }

    /// The words of a line's key or heading.
    private static func names(in line: Substring) -> [String] {
        line.prefix { $0 != "#" && $0 != "=" }.split { !$0.isLetter && !"-_".contains($0) }.map {
            Catalogue.normalised(String($0))
        }
    }
}
