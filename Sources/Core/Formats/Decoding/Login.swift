import Accounts
import Crypto
import Names
import Support

/// A password manager's entry, as far as it concerns us. Its password and its notes are never read.
struct Login {
    var title: String?
    var username: String?
    /// The key, as a URI or bare. Unlike pasted text, no part of it is taken for a remark.
    var totp: String
    var folder: String?
    var isFavourite = false
    var isTrashed = false
    /// Where it logs in. Those that are no site, such as an app's, are passed over.
    var addresses: [String?] = []
    /// What the source says beside a bare key, under `settingNames`.
    var settings: [String: String] = [:]

    private static let mostSuggestedSites = 8
    static let settingNames = ["digits", "period", "algorithm", "counter", "type"]

    /// Converts the login to an entry. The names in its URI win, and the login's own fill the gaps.
    func entry() throws -> Entry {
        guard !isTrashed else { throw ImportBuilder.Trashed() }
        var entry = try uri.map { try Entry(uri: $0) } ?? Entry(bareKey: totp, issuer: title)
        if let site, entry.account.issuer.isEmpty || totp.utf8.starts(withAnyCase: "steam:") {
            entry.account.issuer = site
        }
        if let username, entry.account.name.isEmpty { entry.account.name = username }
        if title.map(Placeholders.issuers.contains) == true { entry.account.dropPlaceholders() }
        entry.account.details.join(groups: [folder ?? ""])
        if isFavourite { entry.account.details.isFavourite = true }
        let sites = addresses.compactMap { try? Origin($0 ?? "") }
        entry.account.details.suggestedSites = Array(
            entry.account.details.suggestedSites.joining(sites).prefix(Self.mostSuggestedSites))
        return entry
    }

    /// The key as a URI, or nil for a bare key that has no settings.
    private var uri: String? {
        if URIFinder.isURI(totp) { return totp }
        if let enclosed = URIFinder(totp).first(where: { _ in true }) { return enclosed.uri }
        // A password manager's "type" is that of the entry, such as "login".
        let type = settings["type"].flatMap { try? Scheme(name: $0) }
        let query = settings.filter { $0.key != "type" }.map { "&\($0)=\($1.percentEncoded)" }.joined()
        guard type != nil || !query.isEmpty else { return nil }
        return "otpauth://\((type ?? .totp).rawValue)/?secret=\(totp.percentEncoded)\(query)"
    }

    /// The title without the user that Apple appends, as in "shop.example (ada)".
    private var site: String? {
        guard let title, let username, title.hasSuffix(" (\(username))") else { return title }
        return title.dropLast(username.count + 3).trimmed
    }
}

extension Entry {
    fileprivate init(bareKey text: String, issuer: String?) throws(Failure) {
        guard text.utf8.count <= Limits.accountBytes else { throw .oversizedEntry }
        // Password managers treat a bare key as ordinary TOTP, but one in Steam's base64 can only be Steam's.
        if issuer?.lowercased() == "steam", let key = KeyShape.steamKey(base64: text) {
            self.init(Account(credential: try Credential(key: key, scheme: .steam)))
            return
        }
        try KeyShape.refuseBase64(text)
        self.init(Account(credential: try Credential(key: Secret(base32: text.utf8))))
        keyText = text
    }
}

extension ImportBuilder {
    /// Adds the items of a password manager's JSON list, each of which may have any number of keys.
    mutating func add(items: some Sequence<Node>, _ logins: (Fields) throws -> [Login]) throws {
        for (index, item) in items.enumerated() {
            let place = Message.entry(index)
            var found: [Login] = []
            try add(at: place, from: item.snippets) {
                found = try logins(item.fields())
                return nil
            }
            for login in found { try add(login, at: place, from: item.snippets) }
        }
    }

    mutating func add(_ login: Login, at place: Message, from source: @autoclosure () -> [Snippet] = [])
        throws
    {
        // Skipping a login covers only its own key, unless it is in the trash, which covers all its fields.
        try add(
            at: place.titled(login.title?.quoted),
            from: login.isTrashed ? source() : [Snippet(text: login.totp, label: "totp")], login.entry)
    }
}
