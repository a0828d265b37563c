import Support

/// A JSON list of URIs, or of objects that each have one, as Authy's exporters and transfer decoders write.
enum URIArray {
    static func recognises(_ entries: Node.List) -> Bool {
        entries.prefix(100).contains { uri(of: $0).map(URIFinder.isURI) == true }
    }

    static func read(_ entries: Node.List, into builder: inout ImportBuilder) throws {
        for (index, entry) in entries.enumerated() {
            if let uri = uri(of: entry) {
                try URIList.read(uri: uri, at: .entry(index), into: &builder)
            } else {
                try builder.skip(at: .entry(index), .badInput("it has no URI"))
            }
        }
    }

    private static func uri(of entry: Node) -> String? {
        switch entry {
        case .text(let text): text.trimmed
        case .object(let fields): (fields.value("uri", as: String.self) ?? fields.value("url"))?.trimmed
        case .list, .other: nil
        }
    }
}
