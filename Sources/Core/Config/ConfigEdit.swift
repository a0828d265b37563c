import CToml

/// A change to one key of gets.toml that leaves every other character as the user wrote it.
package struct ConfigEdit: Sendable {
    private enum Action {
        case set, addTable
        case removeTable(folder: String)
    }

    private var action = Action.set
    package let table: Table
    private let key: String
    private let value: TOMLValue

    private static let off = TOMLValue.string("off")

    /// The edits that turn one config into another. Custom kinds are only ever written by hand.
    package static func all(from old: Config, to new: Config) -> [ConfigEdit] {
        let switches = new.switches.filter { old.switches[$0] != $1 }.sorted { $0.key < $1.key }.map {
            ConfigEdit(table: .gets, key: $0, value: .boolean($1))
        }
        let settings = Settings.all.filter { $0.value(in: old) != $0.value(in: new) }.map {
            ConfigEdit(table: $0.table, key: $0.key, value: $0.value(in: new) ?? off)
        }
        let followed = new.followedFolders.filter { !old.followedFolders.contains($0) }.map {
            ConfigEdit(action: .addTable, table: .follow, key: "folder", value: .string($0))
        }
        let unfollowed = old.followedFolders.filter { !new.followedFolders.contains($0) }.map {
            ConfigEdit(action: .removeTable(folder: $0), table: .follow, key: "folder", value: off)
        }
        return switches + settings + followed + unfollowed
    }

    /// Returns `text` with the edit made. `readable` is `text` with the lines of its broken tables emptied.
    package func applied(to text: String, readable: String) throws(ConfigError) -> String {
        var text = Text(scalars: Array(text.unicodeScalars))
        let tables = try Config.tables(in: readable)[table, default: []]
        let line = TOMLValue.line(key: key, value: value)
        switch action {
        case .set: break
        case .addTable:
            text.append(table: table.heading, line: line)
            return text.string
        case .removeTable(let folder):
            try remove(folder, among: tables.flatMap(\.items), from: &text)
            return text.string
        }
        var entries: [TOMLNode] = []
        for table in tables { entries += try table.entries() }
        if let entry = entries.first(where: { $0.name == key }) {
            text.replace(text.offset(entry.begin)..<text.offset(entry.end), with: value.literal)
        } else if let table = tables.last {
            let start = text.offset(table.begin)
            let last = try table.entries().last
            switch text.scalars[start] {
            case "{": text.replace(start + 1..<start + 1, with: " \(line)\(last == nil ? " " : ",")")
            case "[": text.insert(line: line, after: (last ?? table).end)
            default: text.insert(line: "\(table.key).\(line)", after: (last ?? table).end)
            }
        } else {
            text.append(table: table.heading, line: line)
        }
        return text.string
    }

    /// Removes a folder's `[[follow]]` table. One that shares its lines with anything else is set to "off".
    private func remove(_ folder: String, among tables: [TOMLNode], from text: inout Text) throws(ConfigError)
    {
        for table in tables.reversed() {
            guard let entry = try table.entries().first, try entry.folder() == folder else { continue }
            let start = text.offset(table.begin)
            if text.scalars[start] == "[" && entry.begin.line == table.begin.line + 1 {
                text.replace(start..<text.offset(entry.end), with: "")
            } else {
                text.replace(text.offset(entry.begin)..<text.offset(entry.end), with: value.literal)
            }
        }
    }

    /// Text addressed as toml++ does, by line and code point.
    private struct Text {
        var scalars: [Unicode.Scalar]

        var string: String { String(String.UnicodeScalarView(scalars)) }

        func offset(_ position: CTomlPosition) -> Int {
            let lineStart = (1..<position.line).reduce(0) { start, _ in endOfLine(from: start) + 1 }
            return min(lineStart + Int(position.column) - 1, scalars.count)
        }

        mutating func replace(_ range: Range<Int>, with text: String) {
            scalars.replaceSubrange(range, with: text.unicodeScalars)
        }

        mutating func append(table heading: String, line: String) {
            let gap = scalars.isEmpty ? "" : scalars.last == "\n" ? "\n" : "\n\n"
            scalars += "\(gap)\(heading)\n\(line)\n".unicodeScalars
        }

        mutating func insert(line: String, after position: CTomlPosition) {
            let end = endOfLine(from: offset(position))
            replace(end..<end, with: "\n" + line)
        }

        private func endOfLine(from start: Int) -> Int {
            scalars.dropFirst(start).firstIndex(of: "\n") ?? scalars.count
        }
    }
}
