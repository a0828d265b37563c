import CToml
import Gets
import Support

/// A change to one key of gets.toml that leaves every other character as the user wrote it.
package struct ConfigEdit: Sendable {
    private enum Action {
        case set, addTable
        case removeTable(folder: String)
    }

    private var action = Action.set
    private let section: String
    private let key: String
    private let value: String

    /// Switches a kind, a type or a tier.
    package static func kind(_ name: String, on: Bool) -> ConfigEdit {
        ConfigEdit(section: "gets", key: Catalogue.normalised(name), value: "\(on)")
    }

    package static func hideCodes(_ isOn: Bool) -> ConfigEdit {
        ConfigEdit(section: "privacy", key: "hide-codes", value: "\(isOn)")
    }

    package static func allowSearch(_ isOn: Bool) -> ConfigEdit {
        ConfigEdit(section: "privacy", key: "search", value: "\(isOn)")
    }

    /// Nil turns backups off.
    package static func backupFolder(_ folder: String?) -> ConfigEdit {
        ConfigEdit(section: "backup", key: "folder", value: literal(folder ?? "off"))
    }

    package static func follow(_ folder: String) -> ConfigEdit {
        ConfigEdit(action: .addTable, section: "follow", key: "folder", value: literal(folder))
    }

    package static func unfollow(_ folder: String) -> ConfigEdit {
        ConfigEdit(
            action: .removeTable(folder: folder), section: "follow", key: "folder", value: literal("off"))
    }

    /// The edits that turn one `[notify]` into another.
    package static func changing(_ old: Notify, to new: Notify) -> [ConfigEdit] {
        func lines(_ notify: Notify) -> KeyValuePairs<String, String> {
            [
                "sound": "\(notify.sound)", "show-code": "\(notify.showCode)",
                "heads-up": literal(Span.text(seconds: notify.headsUp)),
                "heads-up-from": literal(notify.headsUpFrom.rawValue), "daily-limit": "\(notify.dailyLimit)",
                "daily-best": notify.dailyBest.map(String.init) ?? literal("off"),
                "quiet-hours": notify.quietHours.count > 1
                    ? list(notify.quietHours.map(\.description))
                    : literal(notify.quietHours.first?.description ?? "off"),
                "mute": list(notify.mute), "mute-groups": list(notify.muteGroups),
            ]
        }
        return zip(lines(old), lines(new)).filter { $0.value != $1.value }
            .map { ConfigEdit(section: "notify", key: $1.key, value: $1.value) }
    }

    package func applied(to text: String) throws(ConfigError) -> String {
        var text = Text(scalars: Array(text.unicodeScalars))
        let root = try TOMLNode.parse(text.string)
        let tables = try root.entries().filter { $0.name == section }
        switch action {
        case .set: break
        case .addTable:
            text.append(table: "[[\(section)]]", line: "\(key) = \(value)")
            return text.string
        case .removeTable(let folder):
            try remove(folder, among: tables.flatMap(\.items), from: &text)
            return text.string
        }
        var entries: [TOMLNode] = []
        for table in tables { entries += try table.entries() }
        let isBare = key.unicodeScalars.allSatisfy {
            $0 == "-" || ("a"..."z").contains($0) || ("0"..."9").contains($0)
        }
        let line = "\(isBare ? key : Self.literal(key)) = \(value)"

        if let entry = entries.first(where: { $0.name == key }) {
            text.replace(text.offset(entry.begin)..<text.offset(entry.end), with: value)
        } else if let table = tables.last {
            let start = text.offset(table.begin)
            let last = try table.entries().last
            switch text.scalars[start] {
            case "{": text.replace(start + 1..<start + 1, with: " \(line)\(last == nil ? " " : ",")")
            case "[": text.insert(line: line, after: (last ?? table).end)
            default: text.insert(line: "\(table.key).\(line)", after: (last ?? table).end)
            }
        } else {
            text.append(table: "[\(section)]", line: line)
        }
        return text.string
    }

    /// A table that shares its lines with anything else is only switched off.
    private func remove(_ folder: String, among tables: [TOMLNode], from text: inout Text) throws(ConfigError)
    {
        for table in tables.reversed() {
            guard let entry = try table.entries().first, try entry.folder() == folder else { continue }
            let start = text.offset(table.begin)
            if text.scalars[start] == "[" && entry.begin.line == table.begin.line + 1 {
                text.replace(start..<text.offset(entry.end), with: "")
            } else {
                text.replace(text.offset(entry.begin)..<text.offset(entry.end), with: value)
            }
        }
    }

    private static func list(_ texts: [String]) -> String {
        "[\(texts.map(literal).joined(separator: ", "))]"
    }

    private static func literal(_ text: String) -> String {
        let escaped = text.unicodeScalars.map {
            $0 == "\"" || $0 == "\\"
                ? "\\\($0)" : $0.isControl ? "\\u" + $0.value.padded(to: 4, radix: 16) : "\($0)"
        }
        return "\"\(escaped.joined())\""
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

extension Config {
    /// A tier's or a type's line, and one for each of its kinds that a stronger line would hold back.
    package func edits(turning name: String, on: Bool) throws -> [ConfigEdit] {
        let after = switches.merging([name: on]) { $1 }
        let stragglers = try catalogue.kinds(named: name).filter { $0.isOn(under: after) != on }
        return ([name] + stragglers.map(\.name)).map { .kind($0, on: on) }
    }

    package func edits(changingNotify change: (inout Notify) -> Void) -> [ConfigEdit] {
        var changed = notify
        change(&changed)
        return ConfigEdit.changing(notify, to: changed)
    }
}
