import CToml
import Support

/// A value that toml++ has read, and its place in the text.
package struct TOMLNode {
    enum Value {
        /// The entries are in the file's order.
        case table([TOMLNode])
        case array([TOMLNode])
        case string(String)
        case integer(Int)
        case boolean(Bool)
        case other
    }

    let key: String
    var value: Value
    let begin: CTomlPosition
    let end: CTomlPosition

    var line: Int { Int(begin.line) }

    static func parse(_ text: String) throws(ConfigError) -> TOMLNode {
        let outline = try TOMLOutline(text)
        var builder = Builder()
        let corrected = outline.correctedText
        corrected.withCString { start in
            withUnsafeMutablePointer(to: &builder) { builder in
                checkem_toml_parse(
                    start, corrected.utf8.count,
                    { node, builder in builder.assumingMemoryBound(to: Builder.self).pointee.add(node.pointee)
                    }, builder)
            }
        }
        if let root = builder.root { return root }
        guard let (line, text) = builder.syntaxError else {
            throw ConfigError(line: 1, problem: "toml++ gave no answer")
        }
        throw ConfigError(line: line, problem: outline.explain(text, line: line))
    }

    private struct Builder {
        private var open: [(node: TOMLNode, children: [TOMLNode])] = []
        var root: TOMLNode?
        /// The error in toml++'s own words.
        var syntaxError: (line: Int, text: String)?

        mutating func add(_ raw: CTomlNode) {
            func string(_ start: UnsafePointer<CChar>?, _ count: Int) -> String {
                String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
            }
            func node(_ value: Value) -> TOMLNode {
                TOMLNode(key: string(raw.key, raw.key_length), value: value, begin: raw.begin, end: raw.end)
            }
            switch raw.kind {
            case .table: open.append((node(.table([])), []))
            case .array: open.append((node(.array([])), []))
            case .string: finish(node(.string(string(raw.text, raw.text_length))))
            case .integer: finish(node(.integer(Int(raw.number))))
            case .boolean: finish(node(.boolean(raw.number != 0)))
            case .other: finish(node(.other))
            case .error: syntaxError = (Int(raw.begin.line), string(raw.text, raw.text_length))
            case .end:
                var (container, children) = open.removeLast()
                children.sort { ($0.begin.line, $0.begin.column) < ($1.begin.line, $1.begin.column) }
                if case .table = container.value {
                    container.value = .table(children)
                } else {
                    container.value = .array(children)
                }
                finish(container)
            }
        }

        private mutating func finish(_ node: TOMLNode) {
            if open.isEmpty { root = node } else { open[open.count - 1].children.append(node) }
        }
    }
}
