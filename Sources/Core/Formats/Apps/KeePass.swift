import Accounts
import Crypto
import Support

/// The XML export of KeePass and KeePassXC, with each of the ways in which they and their plugins keep a key.
enum KeePass {
    static let app = "KeePass"

    static func recognises(_ root: XMLElement) -> Bool { root.name == "KeePassFile" }

    static func read(_ root: XMLElement, into builder: inout ImportBuilder) throws {
        guard let top = root["Root"]?["Group"] else { throw Failure("it has no group") }
        var number = 0
        func read(_ group: XMLElement, path: [String], isInBin: Bool) throws {
            // An entry's history lies inside it, and so is never reached.
            for element in group.all("Entry") {
                number += 1
                let pairs = element.all("String").map { ($0["Key"]?.text ?? "", $0["Value"]?.text ?? "") }
                let fields = Dictionary(pairs.filter { !$1.trimmed.isEmpty }) { first, _ in first }
                try builder.add(at: "entry \(number)" + (fields["Title"].map { " (\($0.quoted))" } ?? "")) {
                    try uriOrKey(in: fields).map {
                        Login(
                            title: fields["Title"]?.trimmed, username: fields["UserName"]?.trimmed, totp: $0,
                            folder: path.joined(separator: "/"), isTrashed: isInBin)
                    }?.entry()
                }
            }
            for inner in group.all("Group") {
                let isBin = inner["UUID"].map { $0.text == root["Meta"]?["RecycleBinUUID"]?.text } == true
                try read(inner, path: path + [inner["Name"]?.text ?? ""], isInBin: isInBin || isBin)
            }
        }
        try read(top, path: [], isInBin: false)
    }

    private static func uriOrKey(in fields: [String: String]) throws(Failure) -> String? {
        if let otp = fields["otp"]?.trimmed {
            return URIFinder.isURI(otp) || !otp.contains("key=") ? otp : keeOTP(otp)
        }
        if let seed = fields["TOTP Seed"] {
            return trayTOTP(seed: seed, settings: fields["TOTP Settings"] ?? "")
        }
        if let key = try builtInKey("TimeOtp", in: fields) {
            return uri(
                "totp",
                [
                    "secret": key, "digits": fields["TimeOtp-Length"], "period": fields["TimeOtp-Period"],
                    "algorithm": fields["TimeOtp-Algorithm"],
                ])
        }
        return try builtInKey("HmacOtp", in: fields).map {
            uri("hotp", ["secret": $0, "counter": fields["HmacOtp-Counter"]])
        }
    }

    /// `key=…&size=8&step=60`.
    private static func keeOTP(_ text: String) -> String {
        var values: [String: String] = [:]
        for pair in text.split(separator: "&").map({ $0.split(separator: "=", maxSplits: 1) })
        where pair.count == 2 {
            values[pair[0].lowercased()] = String(decoding: pair[1].utf8.percentDecoded, as: UTF8.self)
        }
        // A key in another encoding is refused as an unknown encoder is.
        let encoding = values["encoding"]?.lowercased() == "base32" ? nil : values["encoding"]
        return uri(
            values["type"] ?? "totp",
            [
                "secret": values["key"], "digits": values["size"], "period": values["step"],
                "algorithm": values["otphashmode"], "counter": values["counter"], "encoder": encoding,
            ])
    }

    /// The settings are `30;6`, or `30;S` for Steam. A third is an algorithm or a time server's address.
    private static func trayTOTP(seed: String, settings: String) -> String {
        guard !settings.contains("=") else { return keeOTP(settings + "&key=" + seed.percentEncoded) }
        let parts = settings.split(separator: ";").map(\.trimmed)
        let length = parts.dropFirst().first
        guard length != "S" else { return uri("steam", ["secret": seed]) }
        let algorithm = parts.dropFirst(2).first { $0.lowercased().hasPrefix("sha") }
        return uri("totp", ["secret": seed, "period": parts.first, "digits": length, "algorithm": algorithm])
    }

    /// In base32, from whichever of KeePass's four spellings the entry has.
    private static func builtInKey(_ prefix: String, in fields: [String: String]) throws(Failure) -> String? {
        let decoders: [(suffix: String, decode: (String) -> [UInt8]?)] = [
            ("", { Array($0.utf8) }), ("-Hex", { [UInt8](hex: $0.filter { !$0.isWhitespace }) }),
            ("-Base64", { [UInt8](base64: $0.trimmed.utf8) }),
        ]
        for (suffix, decode) in decoders {
            let name = "\(prefix)-Secret\(suffix)"
            guard let text = fields[name] else { continue }
            guard let bytes = decode(text) else { throw Failure("\(name.quoted) is malformed") }
            return Secret(bytes).base32
        }
        return fields["\(prefix)-Secret-Base32"]
    }

    private static func uri(_ type: String, _ parameters: KeyValuePairs<String, String?>) -> String {
        let query = parameters.compactMap { name, value in value.map { "\(name)=\($0.percentEncoded)" } }
        return "otpauth://\(type.percentEncoded)/?\(query.joined(separator: "&"))"
    }
}
