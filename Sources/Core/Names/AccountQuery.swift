import Support

extension AccountInfo {
    /// Whether `text` is any part of the issuer or the name, in any letter case and with any accents.
    package func mentions(_ text: String) -> Bool { Query(text).isMentioned(in: SearchKey(self)) }
}

/// How well a query fits an account. The best compares lowest.
package enum QueryMatch: Comparable, Sendable {
    case id, idInAnyCase, alias, wholeName
    /// No other account has the query in its issuer or name. Scripts rely on that to pick it, whatever
    /// groups the others join.
    case soleMention
    /// Each word fits, and one of them is the whole issuer.
    case issuerAndMore
    case startsOfWords, partsOfWords, initials
}

/// An account's names in the forms in which a query is compared with them.
private struct SearchKey {
    let id: String
    let alias: String
    let spellings: [String]
    /// The spellings without accents, a line each.
    let names: String
    /// Those, the alias and the groups.
    let text: String
    let issuer: String
    let initials: String

    init(_ account: AccountInfo) {
        id = account.id.caseless
        alias = account.alias.caseless
        spellings = account.spellings
        names = spellings.joined(separator: "\n").folded
        text = names + "\n" + ([account.alias] + account.groups).joined(separator: "\n").folded
        issuer = account.issuer.folded
        initials = account.initials
    }
}

private struct Query {
    private let typed: String
    private let phrase: String
    private let plainPhrase: String
    private let words: [String]

    init(_ text: String) {
        typed = text
        phrase = text.trimmed.caseless
        plainPhrase = phrase.folded
        words = plainPhrase.split(whereSeparator: \.isWhitespace).map(String.init)
    }

    func isMentioned(in key: SearchKey) -> Bool { key.names.has(plainPhrase) }

    func exactMatch(with key: SearchKey, id: @autoclosure () -> String) -> QueryMatch? {
        if key.id == phrase { return id() == typed ? .id : .idInAnyCase }
        if key.alias == phrase { return .alias }
        return key.spellings.contains(phrase) ? .wholeName : nil
    }

    /// Each word may fit any part of the account, or its issuer's initials.
    func matchOfWords(with key: SearchKey) -> QueryMatch? {
        var usesInitials = false
        for word in words where !key.text.has(word) {
            guard key.initials.hasPrefix(word), word.count > 1 else { return nil }
            usesInitials = true
        }
        if usesInitials { return .initials }
        if words.contains(key.issuer) { return .issuerAndMore }
        return words.allSatisfy(key.text.hasWord(startingWith:)) ? .startsOfWords : .partsOfWords
    }
}

/// Accounts that are ready to be searched many times. The command, the window, the picker and the desktop's search
/// all match by this.
package struct AccountIndex<Element: Findable> {
    package let accounts: [Element]
    private let keys: [SearchKey]

    package init(_ accounts: [Element]) {
        self.accounts = accounts
        keys = accounts.map { SearchKey($0.info) }
    }

    /// The accounts that match a query, best first. Ties go to recently used accounts, then to favourites. A
    /// blank query matches all. `recent` has fingerprints, the latest first, in place of the accounts' own recency.
    package func ranked(by query: String, recent: [UInt64] = []) -> [Element] {
        query.trimmed.isEmpty ? accounts : matches(for: query, recent: recent).map(\.account)
    }

    /// The accounts that fit a query best, and how well.
    package func bestMatches(for query: String) -> (match: QueryMatch, accounts: [Element])? {
        guard !query.trimmed.isEmpty else { return nil }
        let exact = matches(for: query, onlyExact: true)
        let all = exact.isEmpty ? matches(for: query) : exact
        guard let best = all.first?.match else { return nil }
        return (best, all.prefix { $0.match == best }.map(\.account))
    }

    /// The one account that a query picks. Several equal matches are an error that lists them.
    package func picked(by query: String) throws(Failure) -> Element {
        guard !accounts.isEmpty else { throw Failure(.noAccounts) }
        guard let matches = bestMatches(for: query)?.accounts else { throw noMatch(for: query) }
        guard matches.count == 1 else {
            let listed = matches.listing(upTo: 30)
            throw Failure(
                .severalMatches,
                [
                    "count": matches.count, "query": query.quoted, "accounts": listed.lines,
                    "more": listed.omitted,
                ])
        }
        return matches[0]
    }

    private func matches(for text: String, onlyExact: Bool = false, recent: [UInt64] = []) -> [(
        match: QueryMatch, account: Element
    )] {
        let query = Query(text)
        let mentions = onlyExact ? [] : keys.indices.filter { query.isMentioned(in: keys[$0]) }
        let fits = keys.indices.compactMap {
            index -> (match: QueryMatch, recency: Int, plainness: Int, index: Int)? in
            let exact = query.exactMatch(with: keys[index], id: accounts[index].info.id)
            guard exact != nil || !onlyExact else { return nil }
            let isSoleMention = mentions.count == 1 && mentions[0] == index
            guard let match = exact ?? (isSoleMention ? .soleMention : query.matchOfWords(with: keys[index]))
            else { return nil }
            let info = accounts[index].info
            return (
                match, recent.firstIndex(of: info.fingerprint) ?? info.recency ?? .max,
                info.isFavourite ? 0 : 1, index
            )
        }
        return fits.sorted(by: <).map { ($0.match, accounts[$0.index]) }
    }

    /// The failure for a query without a match. It suggests accounts that match the nearest name, or one
    /// word.
    private func noMatch(for query: String) -> Failure {
        let words = query.caseless.split(whereSeparator: \.isWhitespace).map(String.init)
        let known = accounts.flatMap { [$0.info.issuer.caseless, $0.info.alias.caseless] }.filter {
            !$0.isEmpty
        }
        let nearest = ([query] + words).lazy.compactMap { $0.nearest(in: known) }.first
        let similar =
            ([nearest].compactMap { $0 } + words).lazy.map { ranked(by: $0) }.first { !$0.isEmpty } ?? []
        let listed = similar.listing(upTo: 3)
        return Failure(
            .noMatch,
            [
                "query": query.quotedUnlessKey ?? "", "nearest": nearest?.quoted ?? "",
                "accounts": listed.lines, "more": listed.omitted,
            ])
    }

}

extension AccountIndex: Sendable where Element: Sendable {}

// For a single search.
extension Array where Element: Findable {
    package func ranked(by query: String) -> [Element] {
        query.trimmed.isEmpty ? self : AccountIndex(self).ranked(by: query)
    }

    package func bestMatches(for query: String) -> (match: QueryMatch, accounts: [Element])? {
        AccountIndex(self).bestMatches(for: query)
    }

    package func picked(by query: String) throws(Failure) -> Element {
        try AccountIndex(self).picked(by: query)
    }

    fileprivate func listing(upTo limit: Int) -> (lines: String, omitted: Int) {
        let lines = prefix(limit).map { "\n  \($0.info.id.printable)  \($0.info.title)" }
        return (lines.joined(), count - lines.count)
    }
}

extension String {
    /// The text in quotes for a message, or nil if it looks like a key that was pasted by mistake.
    package var quotedUnlessKey: String? {
        let shortestKey = 16
        let letters = unicodeScalars.filter { !$0.isKeyFiller }
        return letters.count >= shortestKey && letters.allSatisfy { $0.base32Value != nil } ? nil : quoted
    }

    /// Whether it contains `part`. The standard library's search builds a table at each call, which for names
    /// takes ten times as long.
    fileprivate func has(_ part: String) -> Bool { start(of: part, from: 0) != nil }

    fileprivate func hasWord(startingWith part: String) -> Bool {
        var offset = 0
        while let found = start(of: part, from: offset) {
            let before =
                unicodeScalars[..<utf8.index(startIndex, offsetBy: found)].last.map(Character.init) ?? " "
            if !before.isLetter && !before.isNumber { return true }
            offset = found + 1
        }
        return false
    }

    /// The offset of the first bytes from `offset` on that are those of `part`.
    private func start(of part: String, from offset: Int) -> Int? {
        var text = self
        var part = part
        return text.withUTF8 { text in
            part.withUTF8 { part in
                stride(from: offset, through: text.count - part.count, by: 1).first {
                    text[$0...].starts(with: part)
                }
            }
        }
    }
}
