import Accounts
import Crypto
import Support

/// The XML export of KeePass and KeePassXC, with each of the ways in which they and their plugins keep a key.
enum KeePass {
    static let app = "KeePass"

    static func recognises(_ root: XMLElement) -> Bool { root.name == "KeePassFile" }

    static func read(_ root: XMLElement, into builder: inout ImportBuilder) throws {
        guard let top = root["Root"]?["Group"] else { throw Failure.badInput("it has no group") }
        var fieldsByPlace: [(place: Message, snippets: [Snippet])] = []
        func read(_ group: XMLElement, path: [String], isInBin: Bool) throws {
            // An entry's history is nested inside it, so this loop never reads old versions.
            for element in group.all("Entry") {
                let pairs = element.all("String").map { ($0["Key"]?.text ?? "", $0["Value"]?.text ?? "") }
                let fields = Dictionary(pairs.filter { !$1.trimmed.isEmpty }) { first, _ in first }
                let snippets = pairs.map { Snippet(text: $1, label: $0) }
                let place = Message.entry(fieldsByPlace.count).titled(fields["Title"]?.quoted)
                for key in keys(in: fields) {
                    try builder.add(at: place, from: snippets) {
                        try Login(
                            title: fields["Title"]?.trimmed, username: fields["UserName"]?.trimmed,
                            totp: key.get(),
                            folder: path.joined(separator: "/"), isTrashed: isInBin,
                            addresses: [fields["URL"]]
                        ).entry()
                    }
                }
                if isInBin { builder.passOver(snippets) }
                fieldsByPlace.append((place, snippets))
            }
            for inner in group.all("Group") {
                let isBin = inner["UUID"].map { $0.text == root["Meta"]?["RecycleBinUUID"]?.text } == true
                try read(inner, path: path + [inner["Name"]?.text ?? ""], isInBin: isInBin || isBin)
            }
        }
        try read(top, path: [], isInBin: false)
        for (place, snippets) in fieldsByPlace {
            for snippet in snippets {
                try builder.sweep(snippet, at: place.narrowed(to: .name(snippet.label.quoted)))
            }
        }
        try sweep(root, into: &builder)
    }

    /// Reports keys that stand outside the entries' fields, as in a group's notes.
    private static func sweep(_ element: XMLElement, into builder: inout ImportBuilder) throws {
        try builder.sweep(Snippet(text: element.text, label: element.name), at: .name(element.name.quoted))
        for child in element.children where !["History", "String"].contains(child.name) {
            try sweep(child, into: &builder)
        }
    }

    /// Each key of an entry, as a URI or bare. Plugins and ports each have a field of their own.
    private static func keys(in fields: [String: String]) -> [Result<String, Failure>] {
        var keys: [Result<String, Failure>] = []
        if let otp = fields["otp"]?.trimmed {
            keys.append(.success(URIFinder.isURI(otp) || !otp.contains("key=") ? otp : keeOTP(otp)))
        }
        if let seed = fields["TOTP Seed"] {
            keys.append(.success(trayTOTP(seed: seed, settings: fields["TOTP Settings"] ?? "")))
        }
        keys += builtInKeys("TimeOtp", in: fields).map { key in
            key.map {
                uri(
                    "totp",
                    [
                        "secret": $0, "digits": fields["TimeOtp-Length"], "period": fields["TimeOtp-Period"],
                        "algorithm": fields["TimeOtp-Algorithm"],
                    ])
            }
        }
        keys += builtInKeys("HmacOtp", in: fields).map { key in
            key.map { uri("hotp", ["secret": $0, "counter": fields["HmacOtp-Counter"]]) }
        }
        let others = fields.filter { !["otp", "Notes"].contains($0.key) }.sorted(by: <).map(\.value.trimmed)
        return keys + others.filter(LoginTable.isAccountURI).map(Result.success)
    }

    /// Converts KeeOTP's `key=…&size=8&step=60` to a URI.
    private static func keeOTP(_ text: String) -> String {
        var values: [String: String] = [:]
        for pair in text.split(separator: "&").map({ $0.split(separator: "=", maxSplits: 1) })
        where pair.count == 2 {
            values[pair[0].lowercased()] = String(decoding: pair[1].utf8.percentDecoded, as: UTF8.self)
        }
        // Pass on any other encoding as the encoder, so that the URI's reader refuses it as unknown.
        let encoding = values["encoding"]?.lowercased() == "base32" ? nil : values["encoding"]
        return uri(
            values["type"] ?? "totp",
            [
                "secret": values["key"], "digits": values["size"], "period": values["step"],
                "algorithm": values["otphashmode"], "counter": values["counter"], "encoder": encoding,
            ])
    }

    /// Converts TrayTOTP's fields to a URI. The settings are `30;6`, or `30;S` for Steam. A third part is an
    /// algorithm or a time server's address.
    private static func trayTOTP(seed: String, settings: String) -> String {
        guard !settings.contains("=") else { return keeOTP(settings + "&key=" + seed.percentEncoded) }
        let parts = settings.split(separator: ";").map(\.trimmed)
        let length = parts.dropFirst().first
        guard length != "S" else { return uri("steam", ["secret": seed]) }
        let algorithm = parts.dropFirst(2).first { $0.lowercased().hasPrefix("sha") }
        return uri("totp", ["secret": seed, "period": parts.first, "digits": length, "algorithm": algorithm])
    }

    /// The keys in KeePass's own fields, which come in four encodings, each converted to base32.
    private static func builtInKeys(_ prefix: String, in fields: [String: String]) -> [Result<
        String, Failure
    >] {
        let encoders: [(suffix: String, base32: (String) -> String?)] = [
            ("", { Secret($0.utf8).base32 }),
            ("-Hex", { [UInt8](hex: $0.filter { !$0.isWhitespace }).map { Secret($0).base32 } }),
            ("-Base64", { [UInt8](base64: $0.trimmed.utf8).map { Secret($0).base32 } }),
            ("-Base32", { $0 }),
        ]
        return encoders.compactMap { suffix, base32 in
            let name = "\(prefix)-Secret\(suffix)"
            return fields[name].map {
                base32($0).map(Result.success)
                    ?? .failure(.badInput("{key} is malformed", ["key": name.quoted]))
            }
        }
    }

    private static func uri(_ type: String, _ parameters: KeyValuePairs<String, String?>) -> String {
        let query = parameters.compactMap { name, value in value.map { "\(name)=\($0.percentEncoded)" } }
        return "otpauth://\(type.percentEncoded)/?\(query.joined(separator: "&"))"
    }
}
