import Accounts
import Crypto
import Support

/// Collects the results of an import. A bad entry is skipped, and only a limit stops the whole import.
struct ImportBuilder {
    /// What an entry's reader throws for an account that its owner has deleted.
    struct Trashed: Error {}

    private(set) var imported = ImportedAccounts()
    private(set) var firstFailure: Failure?
    /// The app that wrote the file, once that is known.
    var app: String?
    let password: String?
    private var keys = KeySweep()
    private var documents: [Node] = []
    /// Each imported account's position in the user's own order.
    private var positions: [Int?] = []

    init(password: String?) { self.password = password }

    /// Refuses more lines or values than any export of the most accounts has, before they cost time.
    static func check(count: Int, saying refusal: Message) throws(Unreadable) {
        let most = 300 * Limits.accounts
        guard count > most else { return }
        throw Unreadable(.refused, saying: refusal, ["most": most, "limit": Message.accountLimit])
    }

    /// The 32-byte key that the password gives. The cost is checked before the password is asked for.
    mutating func key(_ derivation: KeyDerivation) throws -> Secret {
        try KeyDerivation.checkCost(of: [derivation])
        guard let password else {
            throw Unreadable(
                .passwordNeeded,
                saying: app.map { Message("this {app} export needs its password", ["app": $0]) }
                    ?? "the format is unknown, unless this is an andOTP backup, which needs its password")
        }
        guard !password.isEmpty else { throw Unreadable.wrongPassword }
        imported.isPlainText = false
        return try derivation.key(from: password)
    }

    /// Adds one entry, or records it as skipped. `read` returns nil for an entry that is no account, such as
    /// a login without a second factor. The keys in a skipped entry's `source` are not reported again.
    mutating func add(
        at place: @autoclosure () -> Message, from source: @autoclosure () -> [Snippet] = [],
        _ read: () throws -> Entry?
    ) throws {
        do {
            guard let entry = try read() else { return }
            try keep(entry, at: place())
        } catch is Trashed {
            try skip(at: place(), from: source(), .badInput("it is in the other app's trash"), isLoss: false)
        } catch {
            try skip(at: place(), from: source(), Failure(error))
        }
        guard max(imported.accounts.count, imported.skipped.count) <= Limits.accounts else {
            throw Unreadable.tooManyEntries
        }
    }

    /// Adds or skips each element of a JSON list. A skipped one is named by its `titles` fields.
    mutating func add(
        _ nodes: some Sequence<Node>, titles: [String], _ read: (Fields) throws -> Entry?
    ) throws {
        for (index, node) in nodes.enumerated() {
            try add(at: .entry(index).titled(node.title(from: titles)), from: node.snippets) {
                try read(node.fields())
            }
        }
    }

    private mutating func keep(_ entry: Entry, at place: @autoclosure () -> Message) throws(Failure) {
        var entry = entry
        if entry.account.size > Limits.accountBytes && !entry.account.details.note.isEmpty {
            entry.account.details.note = ""
            entry.leftBehind.count(.note)
        }
        guard entry.account.size <= Limits.accountBytes else { throw .oversizedEntry }
        let position = entry.position ?? entry.account.order
        entry.account.order = nil
        keys.settle(entry)
        if entry.account.credential.lacksPIN {
            imported.skipped.append(ImportedAccounts.Skipped(lackingPIN: entry.account, at: place()))
        } else {
            imported.accounts.append(entry.account)
            positions.append(position)
        }
        imported.warnings += entry.warnings.map { $0.at(place()) }
        imported.leftBehind.add(entry.leftBehind)
        for (kind, field) in [(LeftBehind.Kind.note, Field.note), (.icon, .icon)]
        where entry.leftBehind.counts[kind] != nil {
            imported.unreadFields[entry.account.credential.fingerprint, default: []].insert(field)
        }
        if let picture = entry.picture { imported.pictures[picture.hash] = picture }
    }

    mutating func skip(
        at place: Message, from source: [Snippet] = [], _ failure: Failure, isLoss: Bool = true
    )
        throws
    {
        keys.settle(source)
        if isLoss && firstFailure == nil { firstFailure = failure }
        imported.skipped.append(
            ImportedAccounts.Skipped(location: place, failure: failure, isLoss: isLoss))
        guard imported.skipped.count <= Limits.accounts else { throw Unreadable.tooManyEntries }
    }

    mutating func found(savedCatches: String) { imported.savedCatches.append(savedCatches) }

    mutating func sweepLater(_ node: Node) { documents.append(node) }

    /// Parses JSON, and keeps it so that `finish` can search it for missed keys.
    mutating func document(_ text: String) throws -> Node {
        let node = try Node(parsing: text)
        sweepLater(node)
        return node
    }

    mutating func document(decrypted bytes: [UInt8]) throws -> Node {
        try document(String(decoding: bytes, as: UTF8.self))
    }

    /// Marks keys as not to be reported, because they are handled elsewhere or are only history.
    mutating func passOver(_ snippets: [Snippet]) { keys.settle(snippets) }

    /// Reports the snippet as skipped if it has a key that was missed. Call it after all entries are read.
    mutating func sweep(_ snippet: Snippet, at place: @autoclosure () -> Message) throws {
        guard let (reason, isLoss) = keys.stray(in: snippet) else { return }
        try skip(at: place(), reason, isLoss: isLoss)
    }

    /// Sweeps every line, or with `only` those that it picks.
    mutating func sweep(lines text: String, only isSwept: (String) -> Bool = { _ in true }) throws {
        for line in Lines(text, withComments: true) where isSwept(line.text) {
            try sweep(Snippet(text: line.text), at: .line(line.number))
        }
    }

    /// Reports any missed keys, and returns the import with the accounts in the user's own order.
    mutating func finish() throws -> ImportedAccounts {
        for document in documents {
            try document.forEachSnippet { snippet, path in
                try sweep(snippet, at: .name(path.map(\.place.text).joined(separator: ", ")))
            }
        }
        imported.accounts = zip(positions, imported.accounts).sorted { $0.0 ?? .max < $1.0 ?? .max }.map(\.1)
        return imported
    }

    mutating func found(_ part: TransferPart) throws {
        imported.transferParts.insert(part)
        guard imported.transferParts.count <= Limits.accounts else { throw Unreadable.tooManyEntries }
    }
}

extension Message {
    static let accountLimit = Message(
        "{count} account", plural: "{count} accounts", ["count": Limits.accounts])
}

extension Node {
    fileprivate func title(from keys: [String]) -> String? {
        let words = keys.compactMap { try? fields().text($0) }
        return words.isEmpty ? nil : words.joined(separator: ": ").quoted
    }
}
