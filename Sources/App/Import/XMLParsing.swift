import CGLib
import Formats
import Platform
import Support

extension XMLElement {
    /// Parses XML with GLib, which is linked anyway, and which neither fetches nor expands entities.
    init(parsing bytes: [UInt8]) throws(Unreadable) {
        let text: String
        do { text = try String(text: bytes) } catch { throw Unreadable(.damaged, error) }
        let tree = TreeBuilder()
        var parser = GMarkupParser(
            start_element: { _, name, _, _, tree, _ in
                if let name { Box<TreeBuilder>.value(at: tree)?.open(String(cString: name)) }
            },
            end_element: { _, _, tree, _ in Box<TreeBuilder>.value(at: tree)?.close() },
            text: { _, text, count, tree, _ in
                Box<TreeBuilder>.value(at: tree)?.add(UnsafeRawBufferPointer(start: text, count: Int(count)))
            }, passthrough: nil, error: nil)
        let faultyLine = withUnsafePointer(to: &parser) { parser -> CInt? in
            let context = g_markup_parse_context_new(
                parser, checkem_cdata_as_text, Box.retain(tree), { releaseBox($0) })
            defer { g_markup_parse_context_free(context) }
            // The text is fed in pieces, so that a limit can stop the parser. GLib's own message is dropped, as it
            // can quote a password.
            var rest = Array(text.utf8).map { CChar(bitPattern: $0) }[...]
            var isSound = true
            while isSound && !rest.isEmpty && tree.refusal == nil {
                let piece = Array(rest.prefix(64 << 10))
                rest.removeFirst(piece.count)
                isSound = g_markup_parse_context_parse(context, piece, gssize(piece.count), nil) != 0
            }
            if isSound && g_markup_parse_context_end_parse(context, nil) != 0 { return nil }
            var line: CInt = 0
            g_markup_parse_context_get_position(context, &line, nil)
            return line
        }
        if let refusal = tree.refusal { throw Unreadable(.refused, saying: refusal) }
        guard faultyLine == nil, let root = tree.root else {
            throw Unreadable(
                .damaged, saying: "the file is damaged: line {line}: the XML is malformed or cut short",
                ["line": String(faultyLine ?? 1)],
                hint: "export it again")
        }
        self = root
    }
}

private final class TreeBuilder {
    /// The limit on elements. A KeePass entry has about 50, and as many again for each version in its history.
    private static let mostElements = 300 * Limits.accounts

    private(set) var root: XMLElement?
    private(set) var refusal: Message?
    private var opened: [XMLElement] = []
    private var count = 0

    func open(_ name: String) {
        count += 1
        if count > Self.mostElements {
            refusal = Message(
                "the XML has more elements than the limit of {limit}", ["limit": Self.mostElements])
        } else if opened.count == Limits.nesting {
            refusal = Message(
                "the XML is nested deeper than the limit of {limit} levels", ["limit": Limits.nesting])
        }
        if refusal == nil { opened.append(XMLElement(name: name)) }
    }

    func add(_ text: UnsafeRawBufferPointer) {
        guard refusal == nil, opened.last?.children.isEmpty == true else { return }
        opened[opened.count - 1].text += String(decoding: text, as: UTF8.self)
    }

    func close() {
        guard refusal == nil, let element = opened.popLast() else { return }
        if !opened.isEmpty {
            opened[opened.count - 1].children.append(element)
        } else if root == nil {
            root = element
        } else {
            refusal = "the file holds more than one XML document"
        }
    }
}
