import Accounts
import Crypto
import Names
import Support

// A URI that comes from outside, read by the rules of whichever app wrote it.
extension Entry {
    /// Reads a URI. Pass `isSteam` or `isFromEnte` if the source says so outside the URI.
    init(uri: String, isSteam: Bool = false, isFromEnte: Bool = false) throws {
        guard uri.utf8.count <= URIFinder.longest else { throw Failure.oversizedEntry }
        var parts = try URIParts(Array(uri.withoutLayoutMarks.trimmed.utf8)[...])
        if let name = parts.contradicted.subtracting(["issuer", "order"]).min() {
            throw Failure.badInput("the URI has two different values for {key}", ["key": name.quoted])
        }
        guard !parts.others.contains(where: { $0.name.hasPrefix("2step_") }) else {
            throw Failure.badInput(
                "the URI holds only half of its key, and needs privacyIDEA's own app or an ordinary enrolment"
            )
        }
        let enteDisplay = parts.take("codeDisplay")
        parts.fixIssuer()
        // Some apps write 0 for the usual period.
        if parts.values["period"].flatMap({ Int($0) }) == 0 { parts.values["period"] = nil }
        try parts.settleType(isSteam: isSteam, isFromEnte: isFromEnte || enteDisplay != nil)
        try parts.settleKey()
        self.init(try Account(parts))
        keyText = parts.spelledKey
        // Our own exports say when an account was added, and mean every name.
        if account.details.added == nil { account.dropPlaceholders() }
        if isFromEnte || enteDisplay != nil { passLastShownCode() }
        if let enteDisplay { try Ente.read(display: enteDisplay, into: &self) }
    }
}

extension URIParts {
    fileprivate var spelledKey: String? { keyText?.withBytes { String(decoding: $0, as: UTF8.self) } }

    /// Restores the issuer from the label, if it has a `+`, was escaped twice or its `&` was not escaped at all.
    fileprivate mutating func fixIssuer() {
        guard let issuer = values["issuer"], !label.hasPrefix(issuer + ":") else { return }
        // Only the label tells a plus from a space. The issuer may have colons of its own.
        func spaced(_ text: some StringProtocol) -> String { String(text).replacing("+", with: " ").trimmed }
        let ends = label.indices.lazy.filter { [label] in label[$0] == ":" }.prefix(
            issuer.count { $0 == ":" } + 1)
        if let end = (Array(ends) + [label.endIndex]).first(where: { spaced(label[..<$0]) == spaced(issuer) })
        {
            values["issuer"] = label[..<end].trimmed
            return
        }
        guard let colon = label.firstIndex(of: ":") else { return }
        let prefix = label[..<colon].trimmed
        let decoded = String(decoding: issuer.utf8.percentDecoded, as: UTF8.self)
        let pieces = prefix.replacing("&amp;", with: "&").split(separator: "&").map(\.trimmed)
        if [decoded, decoded.replacing("+", with: " ")].contains(prefix) {
            values["issuer"] = prefix
        } else if pieces.count > 1, pieces[0] == issuer, take(pieces[1]) != nil {
            values["issuer"] = prefix
        }
    }

    fileprivate mutating func settleType(isSteam: Bool, isFromEnte: Bool) throws(Failure) {
        let scheme = try Scheme(name: type)
        switch (values["encoder"]?.lowercased(), scheme) {
        case (nil, .totp):
            // Some exporters have Steam only in the label, and Stratum marks a renamed entry with a bare word.
            let namesSteam = (values["issuer"] ?? label.prefix { $0 != ":" }.trimmed).lowercased() == "steam"
            let hasSteamLength = try number("digits") ?? 5 == 5
            let isMarked =
                others.contains(Account.Parameter(name: "steam", value: "")) && take("steam") != nil
            guard isSteam || isMarked || namesSteam && (hasSteamLength || isFromEnte) else { return }
            type = "steam"
            if values["issuer"] == nil && label.lowercased() == "steam" { label += ":" }
        case ("steam", .totp): type = "steam"
        case ("yandex", .totp), ("yandex", .yandex):
            type = "yandex"
            if let pin = take("yandexpin") {
                others.append(Account.Parameter(name: "pin", value: Secret(pin.utf8).base32))
            }
        case (nil, _), ("decimal", .totp), ("steam", .steam), ("exact", .motp): return
        default: throw .badInput("its \"encoder\" makes codes in a way that checkem does not know")
        }
    }

    fileprivate mutating func settleKey() throws(Failure) {
        guard let text = spelledKey.map(KeyShape.unwrapped) else { return }
        switch try Scheme(name: type) {
        case .motp:
            let isHex = text.allSatisfy(\.isHexDigit)
            if isHex && values["encoder"] == nil { keyText = Secret(text.lowercased().utf8) }
        case .steam:
            if let key = KeyShape.steamKey(base64: text) { keyText = Secret(key.base32.utf8) }
        default: try KeyShape.refuseBase64(text)
        }
    }
}
