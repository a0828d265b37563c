import Support

/// What `pass show` or `gopass show` prints: a password, and then lines of `name: value` and URIs.
struct PassEntry {
    private static let keyFields = ["totp", "otp", "otpauth"]
    private static let userFields = ["login", "user", "username", "email"]
    private static let siteFields = ["url", "website", "site"]

    private var login = Login(totp: "")
    private var keyLine = 0

    /// Fails unless the text has exactly one key and nothing that could be another. Other text is read as a
    /// list of URIs, which reports such lines.
    init?(_ text: String) {
        var hasPassword = false
        var hasFreeText = false
        for line in Lines(text) {
            let name = line.text.prefix { $0 != ":" }.lowercased()
            let value = line.text.dropFirst(name.count + 1).trimmed
            let isURI = URIFinder.isURI(line.text)
            if isURI || Self.keyFields.contains(name) && !value.isEmpty {
                guard keyLine == 0, !isURI || Self.isBareURI(line.text) else { return nil }
                keyLine = line.number
                login.totp = isURI ? line.text : value
            } else if Self.userFields.contains(name) && login.username == nil {
                login.username = value
            } else if Self.siteFields.contains(name) && login.title == nil {
                login.addresses = [value]
                login.title = value.split(separator: "/").drop { $0.hasSuffix(":") }.first.map(String.init)
            } else if Login.settingNames.contains(name) {
                login.settings[name] = value
            } else if KeyShape.occurs(in: line.text) || URIFinder(line.text).lead != nil {
                return nil
            } else if line.number == 1 {
                hasPassword = !line.text.contains(" ")
            } else if line.text.contains(where: "=&".contains) {
                return nil
            } else if !line.text.contains(": ") && line.text != "---" {
                hasFreeText = true
            }
        }
        let hasFields = login.username != nil || login.title != nil
        guard keyLine > 0, hasFields || hasPassword && !hasFreeText else { return nil }
    }

    /// Whether the line is one account's URI, with no remark after it.
    private static func isBareURI(_ line: String) -> Bool {
        !GoogleTransfer.recognises(line) && URIFinder(line).map { Prose.trim($0.uri) } == [line]
    }

    func read(into builder: inout ImportBuilder) throws { try builder.add(login, at: .line(keyLine)) }
}
