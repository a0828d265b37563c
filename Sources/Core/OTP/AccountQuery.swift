import Crypto
import Support

extension Account {
    /// Whether `text` is any part of the issuer or the name, in any letter case and with any accents.
    package func mentions(_ text: String) -> Bool {
        let wanted = text.trimmed.lowercased().withoutAccents
        return wanted.isEmpty || spellings.contains { $0.withoutAccents.firstRange(of: wanted) != nil }
    }

    /// The ways in which a person might type this account, in lower case.
    package var spellings: [String] {
        [issuer, name, labelPrefix ?? "", title, "\(issuer):\(name)", "\(issuer) \(name)"].map {
            $0.lowercased()
        }
    }
}

/// How well a query fits an account. The best compares lowest.
package enum QueryMatch: CaseIterable, Comparable, Sendable {
    case id, idInAnyCase, wholeName, partOfName
}

extension [Account] {
    /// The accounts that fit a query best, and how well.
    package func bestMatches(for query: String) -> (match: QueryMatch, accounts: [Account])? {
        let wanted = query.trimmed.lowercased()
        guard !wanted.isEmpty else { return nil }
        for match in QueryMatch.allCases {
            let accounts = filter { account in
                switch match {
                case .id: account.id == query
                case .idInAnyCase: account.id.lowercased() == wanted
                case .wholeName: account.spellings.contains(wanted)
                case .partOfName: account.mentions(wanted)
                }
            }
            if !accounts.isEmpty { return (match, accounts) }
        }
        return nil
    }

    /// The accounts that a query picks: by id, else by exact issuer or name, else by any part of them.
    package func matching(_ query: String) -> [Account] { bestMatches(for: query)?.accounts ?? [] }

    /// The one account that a query picks. No match, or several, is an error that lists the candidates.
    package func picked(by query: String) throws(Failure) -> Account {
        let matches = matching(query)
        if matches.count == 1 { return matches[0] }
        guard !isEmpty else {
            throw Failure("there are no accounts yet", remedy: .addAccount)
        }
        let candidates = matches.isEmpty ? self : matches
        let lines =
            candidates.prefix(30).map { "\n  \($0.id.printable)  \($0.title)" }.joined()
            + (candidates.count > 30 ? "\n  and \((candidates.count - 30).grouped) more" : "")
        guard matches.isEmpty else {
            throw Failure(
                "\(matches.count.grouped) accounts match \(query.quoted):\(lines)",
                hint: "give more of the name, or the id")
        }
        let nearest = query.nearest(in: map { $0.issuer.lowercased() }.filter { !$0.isEmpty })
        throw Failure(
            "no account matches \(query.quotedUnlessKey ?? "that"); there are:\(lines)",
            hint: nearest.map { "did you mean \($0.quoted)?" })
    }
}

extension String {
    /// For a message about an argument, where somebody may have pasted a key by mistake.
    package var quotedUnlessKey: String? {
        let shortestKey = 10
        return ((try? Secret(base32: utf8))?.count ?? 0) >= shortestKey ? nil : quoted
    }

    /// For lower-case text. The standard library cannot decompose a letter, but it knows the letter's name.
    fileprivate var withoutAccents: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return self }
        return map { letter in
            guard let base = letter.unicodeScalars.first, !base.isASCII else {
                return String(letter.unicodeScalars.prefix(1))
            }
            let words = base.properties.name?.split(separator: " ") ?? []
            let isAccented =
                words.starts(with: ["LATIN", "SMALL", "LETTER"]) && words.dropFirst(4).first == "WITH"
            return isAccented ? words[3].lowercased() : String(letter)
        }.joined()
    }
}
