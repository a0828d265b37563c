import Basics

extension Account {
    /// Whether `text` is any part of the issuer or the name, in any letter case.
    package func mentions(_ text: String) -> Bool {
        let wanted = text.trimmed.lowercased()
        return wanted.isEmpty || spellings.contains { $0.firstRange(of: wanted) != nil }
    }

    /// The ways in which a person might type this account, in lower case.
    package var spellings: [String] {
        [issuer, name, labelPrefix ?? "", title, "\(issuer):\(name)", "\(issuer) \(name)"].map {
            $0.lowercased()
        }
    }
}

extension [Account] {
    /// The accounts that a query picks: by id, else by exact issuer or name, else by substring.
    package func matching(_ query: String) -> [Account] {
        let wanted = query.trimmed.lowercased()
        guard !wanted.isEmpty else { return [] }
        let tests: [(Account) -> Bool] = [
            { $0.id == query }, { $0.id.lowercased() == wanted }, { $0.spellings.contains(wanted) },
            { $0.mentions(wanted) },
        ]
        return tests.lazy.map { filter($0) }.first { !$0.isEmpty } ?? []
    }

    /// The one account that a query picks. No match, or several, is an error that lists the candidates.
    package func picked(by query: String) throws(Failure) -> Account {
        let matches = matching(query)
        if matches.count == 1 { return matches[0] }
        guard !isEmpty else {
            throw Failure("there are no accounts yet", hint: "add one with \"checkem add\"")
        }
        let candidates = matches.isEmpty ? self : matches
        let lines =
            candidates.prefix(30).map { "\n  \($0.id.printable)  \($0.title)" }.joined()
            + (candidates.count > 30 ? "\n  and \((candidates.count - 30).grouped) more" : "")
        throw matches.isEmpty
            ? Failure("no account matches \(query.couldBeKey ? "that" : query.quoted); there are:\(lines)")
            : Failure(
                "\(matches.count.grouped) accounts match \(query.quoted):\(lines)",
                hint: "give more of the name, or the id")
    }
}

extension String {
    fileprivate var couldBeKey: Bool { (try? Secret(base32: utf8))?.count ?? 0 >= 10 }
}
