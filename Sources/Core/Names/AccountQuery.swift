import Support

extension AccountInfo {
    /// Whether `text` is any part of the issuer or the name, in any letter case and with any accents.
    package func mentions(_ text: String) -> Bool { Query(text).isMentioned(in: self) }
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

private struct Query {
    private let typed: String
    private let phrase: String
    private let plainPhrase: String
    private let words: [Substring]

    init(_ text: String) {
        typed = text
        phrase = text.trimmed.lowercased()
        plainPhrase = phrase.folded
        words = plainPhrase.split(whereSeparator: \.isWhitespace)
    }

    func isMentioned(in names: AccountInfo) -> Bool {
        phrase.isEmpty || names.spellings.contains { $0.folded.has(plainPhrase[...]) }
    }

    func exactMatch(with names: AccountInfo) -> QueryMatch? {
        if names.id == typed { return .id }
        if names.id.lowercased() == phrase { return .idInAnyCase }
        if names.alias.lowercased() == phrase { return .alias }
        return names.spellings.contains(phrase) ? .wholeName : nil
    }

    func matchOfWords(with names: AccountInfo) -> QueryMatch? {
        let fields = (names.spellings + [names.alias] + names.groups).map { $0.folded }
        let text = fields.joined(separator: " ")
        guard words.allSatisfy(text.has) else {
            return plainPhrase.count > 1 && names.initials.hasPrefix(plainPhrase) ? .initials : nil
        }
        if words.contains(names.issuer.folded[...]) { return .issuerAndMore }
        return words.allSatisfy(text.hasWord(startingWith:)) ? .startsOfWords : .partsOfWords
    }
}

extension Array where Element: Findable {
    /// The accounts that match a query, best first. Ties go to recently used accounts, then to favourites. A
    /// blank query matches all.
    package func ranked(by query: String) -> [Element] {
        query.trimmed.isEmpty ? self : matches(for: query).map(\.account)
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
        guard !isEmpty else { throw Failure(.noAccounts) }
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

    private func matches(for text: String, onlyExact: Bool = false) -> [(match: QueryMatch, account: Element)]
    {
        let query = Query(text)
        let names = map(\.info)
        let mentions = onlyExact ? [] : names.indices.filter { query.isMentioned(in: names[$0]) }
        let fits = names.indices.compactMap { index -> (match: QueryMatch, index: Int)? in
            if let match = query.exactMatch(with: names[index]) { return (match, index) }
            if onlyExact { return nil }
            if mentions == [index] { return (.soleMention, index) }
            return query.matchOfWords(with: names[index]).map { ($0, index) }
        }
        func rank(_ fit: (match: QueryMatch, index: Int)) -> (QueryMatch, Int, Int, Int) {
            let account = names[fit.index]
            return (fit.match, account.recency ?? .max, account.isFavourite ? 0 : 1, fit.index)
        }
        return fits.sorted { rank($0) < rank($1) }.map { ($0.match, self[$0.index]) }
    }

    /// The failure for a query without a match. It suggests accounts that match the nearest name, or one
    /// word.
    private func noMatch(for query: String) -> Failure {
        let words = query.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
        let known = flatMap { [$0.info.issuer.lowercased(), $0.info.alias.lowercased()] }.filter {
            !$0.isEmpty
        }
        let nearest = ([query] + words).lazy.compactMap { $0.nearest(in: known) }.first
        let similar = ([nearest].compactMap { $0 } + words).lazy.map(ranked).first { !$0.isEmpty } ?? []
        let listed = similar.listing(upTo: 3)
        return Failure(
            .noMatch,
            [
                "query": query.quotedUnlessKey ?? "", "nearest": nearest?.quoted ?? "",
                "accounts": listed.lines, "more": listed.omitted,
            ])
    }

    private func listing(upTo limit: Int) -> (lines: String, omitted: Int) {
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
    fileprivate func has(_ part: Substring) -> Bool { indices.contains { self[$0...].hasPrefix(part) } }

    fileprivate func hasWord(startingWith start: Substring) -> Bool {
        ranges(of: start).contains { range in
            let before = self[..<range.lowerBound].last ?? " "
            return !before.isLetter && !before.isNumber
        }
    }

}
