import Accounts
import Crypto
import Support

enum FreeOTPPlus: JSONFormat {
    static let app = "FreeOTP+"

    static func recognises(_ root: Fields) -> Bool { root.has("tokens") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let order = Dictionary(zip(root.texts("tokenOrder"), 0...)) { first, _ in first }
        try builder.add(root.list("tokens"), titles: ["issuerExt", "label"]) { token in
            var entry = try entry(token, key: Secret(token.javaBytes("secret")))
            let ids =
                ["issuerInt", "issuerExt"].compactMap { token.value($0, as: String.self) }.map { $0 + ":" }
                + [""]
            entry.position = ids.lazy.compactMap { order[$0 + (token.value("label") ?? "")] }.first
            return entry
        }
    }

    /// Reads a token of FreeOTP+ or FreeOTP, which differ only in how they store the key.
    static func entry(_ token: Fields, key: Secret) throws(Failure) -> Entry {
        // The names that the user has edited come first.
        let issuers = try [token.text("issuerAlt"), token.text("issuerExt"), token.text("issuerInt")]
            .compactMap { $0 }
        var scheme = try token.scheme("type")
        // Both apps recognise Steam by the issuer, whatever the number of digits.
        if scheme == .totp && issuers.contains(where: { $0.lowercased() == "steam" }) { scheme = .steam }
        let name =
            if let edited = try token.text("labelAlt") { edited } else { try token.text("label") ?? "" }
        // The app stores one less than the enrolling URI said, so an unused account holds -1.
        return Entry(
            try Account(
                credential: token.credential(scheme, key: key, algorithm: "algo"),
                issuer: issuers.first ?? "",
                name: name, counter: token.value("counter") == -1 ? 0 : token.counter(for: scheme)))
    }
}
