import Gets
import Support

/// Typed access to nodes, with errors that name the key and say what it takes.
extension TOMLNode {
    /// The key as it is compared: any letter case, and `_` for `-`.
    var name: String { Catalogue.normalised(key) }

    /// A mistake on this node's line. The label `key` is filled with the node's key.
    func error(_ problem: Message, _ values: Message.Values = [:]) -> ConfigError {
        ConfigError(
            line: line,
            problem: problem.with(values.mapValues(\.messageValue)).with(["key": .text(key.quoted)]))
    }

    func entries() throws(ConfigError) -> [TOMLNode] {
        guard case .table(let entries) = value else {
            throw error("{key} must be a table, as in [{name}]", ["name": name.printable])
        }
        return entries
    }

    /// A list's items, or a lone value as a list of one. Each takes the list's key, for error messages.
    var items: [TOMLNode] {
        guard case .array(let items) = value else { return [self] }
        return items.map { TOMLNode(key: key, value: $0.value, begin: $0.begin, end: $0.end) }
    }

    func boolean() throws(ConfigError) -> Bool {
        guard case .boolean(let boolean) = value else {
            throw error("{key} must be true or false, without quotes")
        }
        return boolean
    }

    func integer(in range: ClosedRange<Int>) throws(ConfigError) -> Int {
        var values: Message.Values = ["least": range.lowerBound, "most": range.upperBound]
        guard case .integer(let integer) = value else {
            throw error("{key} must be a whole number from {least} to {most}, without quotes", values)
        }
        values["got"] = String(integer)
        guard range.contains(integer) else {
            throw error("{key} must be a whole number from {least} to {most}, got {got}", values)
        }
        return integer
    }

    /// Reads a string through `read`. `expected` is a noun phrase that says what the key takes.
    func text<Value>(_ expected: Message, read: (String) -> Value?) throws(ConfigError) -> Value {
        guard case .string(let text) = value else {
            throw error("{key} must be {expected}, in quotes", ["expected": expected])
        }
        guard let result = read(text.trimmed) else {
            throw error("{key} must be {expected}, got {got}", ["expected": expected, "got": text.quoted])
        }
        return result
    }

    func text(_ expected: Message) throws(ConfigError) -> String {
        try text(expected) { $0.isEmpty ? nil : $0 }
    }

    /// Reads a folder, or nil if it is off. A relative path is refused, since the daemon has no working directory.
    func folder() throws(ConfigError) -> String? {
        guard !isOff else { return nil }
        return try text("a folder that starts with / or ~/") {
            ["/", "~/"].contains(where: $0.hasPrefix) && !$0.utf8.contains(0) ? $0 : nil
        }
    }

    /// Whether the value turns a setting off: false, 0, "off", "none" or "".
    var isOff: Bool {
        switch value {
        case .boolean(false), .integer(0): true
        case .string(let text): ["off", "none", ""].contains(text.trimmed.lowercased())
        default: false
        }
    }
}
