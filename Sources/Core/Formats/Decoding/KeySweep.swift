import Accounts
import Crypto
import Support

/// One piece of an input's text, such as a JSON string, a cell or a line, with its field's name.
struct Snippet {
    let text: String
    var label = ""
}

/// Searches the whole input for keys, so that no format's reader can drop one without a report.
struct KeySweep {
    /// A key in a snippet. Where its end is uncertain, it has more than one reading.
    struct Find {
        let readings: Set<Secret>
        let isURI: Bool
    }

    /// Words in a label that say that its value is a key.
    private static let keyLabels = ["otp", "2fa", "mfa", "seed", "secret", "authenticator"]

    /// The keys that have been added, named as skipped, or deleted in their own app.
    private var settled: Set<Secret> = []
    /// The keys that are stored as part of an account's note.
    private var noted: Set<Secret> = []

    static func finds(in snippet: Snippet) -> [Find] {
        guard snippet.text.utf8.count >= KeyShape.shortest else { return [] }
        let uris = snippet.text.split(separator: "\n").flatMap { URIFinder(String($0)) }
        return uris.compactMap { find(uri: $0.uri) }
            + bareKeys(in: snippet).compactMap {
                try? Find(readings: [Secret(base32: $0.utf8)], isURI: false)
            }
    }

    mutating func settle(_ snippets: [Snippet]) {
        settled.formUnion(snippets.flatMap(Self.finds).flatMap(\.readings))
    }

    mutating func settle(_ entry: Entry) {
        let account = entry.account
        settled.formUnion([account.credential.key, account.credential.aegisKey].compactMap(\.self))
        settle(entry.superseded)
        let kept = [account.details.note] + account.otherParameters.map(\.value)
        noted.formUnion(kept.flatMap { Self.finds(in: Snippet(text: $0)) }.flatMap(\.readings))
    }

    /// Returns the reason to report the snippet as skipped, if it has a key that was neither imported nor reported.
    mutating func stray(in snippet: Snippet) -> (reason: Failure, isLoss: Bool)? {
        let strays = Self.finds(in: snippet).filter { settled.isDisjoint(with: $0.readings) }
        settled.formUnion(strays.flatMap(\.readings))
        if strays.contains(where: { noted.isDisjoint(with: $0.readings) }) {
            return (.badInput("a key stands here, outside any account; paste it by itself to add it"), true)
        }
        // Recovery codes in a note can look like a key, so only a URI is reported.
        return strays.contains(where: \.isURI) ? (Failure.badInput("its key stays in the note"), false) : nil
    }

    private static func find(uri: String) -> Find? {
        if GoogleTransfer.recognises(uri) { return Find(readings: [Secret(uri.utf8)], isURI: true) }
        guard LoginTable.isAccountURI(uri) else { return nil }
        let readings = [uri, Prose.trim(uri) ?? uri, String(uri.prefix { !$0.isWhitespace })].compactMap {
            text in
            (try? Entry(uri: text))?.account.credential.key ?? (try? URIParts(Array(text.utf8)[...]))?.keyText
        }
        return readings.isEmpty ? nil : Find(readings: Set(readings), isURI: true)
    }

    /// Finds keys outside URIs. Almost any word is base32, so it needs a telling label or an unmistakable shape.
    private static func bareKeys(in snippet: Snippet) -> [String] {
        let label = snippet.label.lowercased()
        let isLabelled = keyLabels.contains { label.utf8.firstRange(of: $0.utf8) != nil }
        if isLabelled, KeyShape.isKey(snippet.text), !snippet.text.allSatisfy(\.isHexDigit) {
            return [snippet.text]
        }
        guard isLabelled || !label.hasSuffix("password") && !label.hasSuffix("id") else { return [] }
        // Base64 stays in one piece, so that no run inside a picture passes for a key.
        let words = snippet.text.utf8.split {
            !$0.isAlphanumeric && $0 != UInt8(ascii: "+") && $0 != UInt8(ascii: "/")
        }
        return words.filter(KeyShape.isUnmistakable).map { String(Substring($0)) }
    }
}

extension Node {
    /// One step of the way to a value in a JSON document.
    enum PathStep {
        case index(Int)
        case key(String)

        var place: Message {
            switch self {
            case .index(let index): .entry(index)
            case .key(let key): key.quotedUnlessKey.map(Message.name) ?? "a field"
            }
        }
    }

    /// Calls `body` with every string in the value and its path, except those that the app keeps as history.
    func forEachSnippet(
        path: [PathStep] = [], label: String = "", _ body: (Snippet, [PathStep]) throws -> Void
    ) rethrows {
        switch self {
        case .text(let text): try body(Snippet(text: text, label: label), path)
        case .list(let list):
            for (index, node) in list.enumerated() {
                try node.forEachSnippet(path: path + [.index(index)], label: label, body)
            }
        case .object(let fields):
            guard !fields.isTrue("deleted") else { return }
            for key in fields.keys where !key.lowercased().hasSuffix("history") {
                // A password manager's own fields are a name and a value.
                let names = key == "value" ? ["name", "label", "title", "type"] : []
                let label = ([key] + names.compactMap { fields.value($0) }).joined(separator: " ")
                try fields.value(key, as: Node.self)?.forEachSnippet(
                    path: path + [.key(key)], label: label, body)
            }
        case .other: break
        }
    }

    var snippets: [Snippet] {
        var all: [Snippet] = []
        forEachSnippet { snippet, _ in all.append(snippet) }
        return all
    }
}
