import Accounts
import Support

/// andOTP's backup, a format that GNOME Authenticator exports too.
enum AndOTP: JSONListFormat {
    static let app = "andOTP"

    static func recognises(_ entry: Fields) -> Bool {
        entry.has("label") && (entry.has("secret") || entry.has("digits"))
    }

    static func read(_ entries: Node.List, into builder: inout ImportBuilder) throws {
        try builder.add(entries, titles: ["issuer", "label"]) { fields in
            let scheme = try fields.scheme("type")
            var label = try fields.text("label") ?? ""
            var issuer = try fields.text("issuer")
            if !fields.has("issuer"), let dash = label.firstRange(of: " - ") {
                issuer = String(label[..<dash.lowerBound])
                label = String(label[dash.upperBound...])
            }
            var account = try Account(
                credential: fields.credential(scheme, key: fields.base32("secret")), label: label,
                issuer: issuer,
                counter: fields.counter(for: scheme))
            account.details.join(groups: fields.texts("tags"))
            return Entry(afterLastShownCode: account)
        }
    }

    /// Whether the bytes look random, which is the only sign of an encrypted backup.
    static func couldBe(encrypted bytes: [UInt8]) -> Bool {
        let sample = bytes.prefix(4096)
        var counts = [Int](repeating: 0, count: 256)
        for byte in sample { counts[Int(byte)] += 1 }
        // A tenth of random bytes are control characters, which text in any script lacks.
        let controls = counts[1..<9].reduce(0, +) + counts[14..<32].reduce(0, +)
        return sample.count >= 64 && controls > sample.count / 64
            && counts.allSatisfy { $0 <= 8 + sample.count / 64 }
    }

    static func read(encrypted bytes: [UInt8], into builder: inout ImportBuilder) throws {
        var rest = bytes[...]
        let rounds = try rest.take(4).reduce(0) { $0 << 8 | Int($1) }
        let salt = try rest.take(12)
        var plaintext: [UInt8]?
        if (1...KeyDerivation.mostRounds).contains(rounds) {
            builder.app = app
            plaintext = try SealedBox(combined: rest).open(
                with: builder.key(.pbkdf2(.sha1, salt: salt, rounds: rounds)))
        }
        // Older versions wrote no rounds and no salt.
        guard
            let plaintext = try plaintext ?? SealedBox(combined: bytes[...]).open(with: builder.key(.sha256))
        else {
            guard builder.app == nil else { throw Unreadable.wrongPasswordOrDamaged }
            throw Unreadable(
                .wrongPasswordOrDamaged,
                saying: "the format is unknown, or this is an andOTP backup and the password is wrong")
        }
        try read(builder.document(decrypted: plaintext).elements(), into: &builder)
    }
}
