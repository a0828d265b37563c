import Support

/// What `pass show` or `gopass show` prints: a password, and then lines of `name: value` and URIs.
struct PassEntry {
    private static let keyFields = ["totp", "otp", "otpauth"]
    private static let userFields = ["login", "user", "username", "email"]
    private static let siteFields = ["url", "website", "site"]

    private var keys: [(line: Int, text: String)] = []
    private var username: String?
    private var site: String?

    /// Nil if a line that is none of these could be a key, since reading it as a list reports that line.
    init?(_ text: String) {
        var hasPassword = false
        for line in Lines(text) {
            let name = line.text.prefix { $0 != ":" }.lowercased()
            let value = line.text.dropFirst(name.count + 1).trimmed
            if URIFinder.isURI(line.text) {
                keys.append((line.number, line.text))
            } else if Self.keyFields.contains(name) && !value.isEmpty {
                keys.append((line.number, value))
            } else if Self.userFields.contains(name) && username == nil {
                username = value
            } else if Self.siteFields.contains(name) && site == nil {
                site = value.split(separator: "/").drop { $0.hasSuffix(":") }.first.map(String.init)
            } else if line.number == 1 && Self.isPassword(line.text) {
                hasPassword = true
            } else if KeyShape.occurs(in: line.text) || line.text.contains(where: "=&".contains) {
                return nil
            } else if !line.text.contains(": ") && line.text != "---" {
                return nil
            }
        }
        guard keys.count == 1, hasPassword || username != nil || site != nil else { return nil }
    }

    private static func isPassword(_ line: String) -> Bool {
        !line.contains(" ") && URIFinder(line).lead == nil && !KeyShape.occurs(in: line)
    }

    func read(into builder: inout BackupBuilder) throws {
        for key in keys {
            if GoogleTransfer.recognises(key.text) {
                try URIList.read(uri: key.text, at: "line \(key.line)", into: &builder)
            } else {
                try builder.add(
                    Login(title: site, username: username, totp: key.text), at: "line \(key.line)")
            }
        }
    }
}
