import Support

/// One installation's catches as its keyring item holds them (docs/storage.md). Accounts are written
/// once and catches as short arrays, which keeps 10,000 of them near 400 kB.
package enum StoredCatches {
    package static func encode(_ catches: [Catch]) throws -> String {
        var owners = [Owner]()
        var places = [Owner: Int]()
        let rows = catches.map { entry in
            let owner = Owner(issuer: entry.issuer, name: entry.name, account: entry.account)
            let place = places[owner] ?? owners.count
            if place == owners.count {
                places[owner] = place
                owners.append(owner)
            }
            return Row(time: entry.time, code: entry.code, kind: entry.kind, owner: place)
        }
        return try JSON.encode(Document(version: 1, accounts: owners, catches: rows), style: .ascii)
    }

    /// Decodes the catches. Empty text means none: GNOME Keyring leaves that if it is killed during a first store.
    package static func decode(_ text: String) throws(Failure) -> [Catch] {
        guard !text.isEmpty else { return [] }
        let version = try JSON.decode(Header.self, from: text).version
        guard version == 1 else {
            throw Failure(
                .unreadableInput,
                saying: Message(
                    "it is in format {version}, from a newer Check 'em", ["version": String(version)]),
                hint: "upgrade to see those catches")
        }
        let document = try JSON.decode(Document.self, from: text)
        return try document.catches.map { row throws(Failure) in
            guard document.accounts.indices.contains(row.owner) else {
                throw Failure(.unreadableInput, saying: "a catch names no account")
            }
            let owner = document.accounts[row.owner]
            let entry = Catch(
                time: row.time, code: row.code, kind: row.kind, issuer: owner.issuer, name: owner.name,
                account: owner.account)
            try entry.validate(now: Limits.times.upperBound)
            return entry
        }
    }

    private struct Header: Decodable { let version: Int }

    private struct Document: Codable {
        let version: Int
        let accounts: [Owner]
        let catches: [Row]
    }

    private struct Owner: Codable, Hashable {
        let issuer: String
        let name: String
        let account: String?
    }

    fileprivate struct Row {
        let time: Int
        let code: String
        let kind: String
        let owner: Int
    }
}

extension StoredCatches.Row: Codable {
    init(from decoder: any Decoder) throws {
        var fields = try decoder.unkeyedContainer()
        time = try fields.decode(Int.self)
        code = try fields.decode(String.self)
        kind = try fields.decode(String.self)
        owner = try fields.decode(Int.self)
    }

    func encode(to encoder: any Encoder) throws {
        var fields = encoder.unkeyedContainer()
        try fields.encode(time)
        try fields.encode(code)
        try fields.encode(kind)
        try fields.encode(owner)
    }
}
