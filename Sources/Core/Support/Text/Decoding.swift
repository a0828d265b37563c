internal import FoundationEssentials

extension String {
    /// Decodes UTF-8 as an editor saves it: without its byte order mark, and with bare line feeds.
    package init(text bytes: [UInt8]) throws(Failure) {
        // UTF-16 without a mark is often valid UTF-8, and full of zeros.
        guard !bytes.contains(0), let text = String(bytes: bytes, encoding: .utf8) else {
            let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            let place =
                lines.firstIndex { $0.contains(0) || String(validating: $0, as: UTF8.self) == nil } ?? 0
            throw Failure(.notUTF8, ["line": String(place + 1)])
        }
        self = text.withLineFeeds
    }
}
