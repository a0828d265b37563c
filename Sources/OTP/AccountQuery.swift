import Basics

extension Account {
    /// Whether `text` is any part of the issuer or the name, in any letter case.
    package func mentions(_ text: String) -> Bool {
        let wanted = text.trimmed.lowercased()
        return wanted.isEmpty || spellings.contains { $0.firstRange(of: wanted) != nil }
    }

    /// The ways in which a person might type this account, in lower case.
    fileprivate var spellings: [String] {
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

    /// In the user's order; accounts without one come last, and ties go by id.
    package var inListOrder: [Account] {
        sorted {
            ($0.order == nil ? 1 : 0, $0.order ?? 0, $0.id) < ($1.order == nil ? 1 : 0, $1.order ?? 0, $1.id)
        }
    }
}
