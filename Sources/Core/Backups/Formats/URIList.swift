import OTP
import Support

/// otpauth URIs and Google Authenticator transfers, usually one to a line.
enum URIList {
    static func recognises(_ text: String) -> Bool { Lines(text).contains { URIFinder($0.text).lead != nil } }

    /// Whether some URI has only punctuation before it, so that it is no field of a larger structure.
    static func startsALine(of text: String) -> Bool {
        Lines(text).contains { URIFinder($0.text).lead?.contains(where: \.isAlphanumeric) == false }
    }

    /// Entries are placed by their line, unless the whole text has one `place`.
    static func read(_ text: String, at place: String? = nil, into builder: inout BackupBuilder) throws {
        var lines = Lines(text)
        var upcoming = lines.next()
        var isAboveTheList = true
        while var line = upcoming {
            upcoming = lines.next()
            while let next = upcoming, wraps(line.text, onto: next.text) {
                line.text += next.text
                upcoming = lines.next()
            }
            let place = place ?? "line \(line.number)"
            let uris = URIFinder(line.text)
            if uris.lead != nil {
                isAboveTheList = false
                for uri in uris { try read(uri: uri, at: place, into: &builder) }
            } else if isAboveTheList && !mayHoldKey(line.text) {
                try builder.skip(at: place, Failure("it is a heading, not an account"), isLoss: false)
            } else if line.text.unicodeScalars.contains(where: \.properties.isAlphabetic)
                || mayHoldKey(line.text)
            {
                try builder.skip(at: place, UnsupportedInput.text(line.text))
            }
        }
    }

    private static func read(uri: String, at place: String, into builder: inout BackupBuilder) throws {
        guard uri.utf8.count <= URIFinder.longest else { return try builder.skip(at: place, .oversizedEntry) }
        guard !GoogleTransfer.recognises(uri) else {
            return try GoogleTransfer.read(uri, at: place, into: &builder)
        }
        try builder.add(at: place) {
            let account = try Account(uri: uri)
            guard !Ente.hasTrashed(account) else { throw BackupBuilder.Trashed() }
            return account
        }
    }

    /// Whether a mail program or a terminal has broken one URI in two, whose first half alone would
    /// give wrong codes.
    private static func wraps(_ line: String, onto next: String) -> Bool {
        guard line.utf8.count < 2048, next.utf8.count < 2048, URIFinder(next).lead == nil,
            URIFinder(line).lead != nil
        else { return false }
        let line = line.lowercased()
        let next = next.lowercased()
        guard !next.contains("://"), !(line.contains("secret=") && next.contains("secret=")) else {
            return false
        }
        if let key = line.ranges(of: "secret=").last, KeyShape.isCompleted(line[key.upperBound...], by: next)
        {
            return true
        }
        let seam = line.suffix(10) + next
        return ["secret=", "issuer=", "algorithm=", "digits=", "period=", "counter="].contains { name in
            ["&", "?", "&amp;"].contains {
                seam.dropFirst(max(0, 11 - $0.count - name.count)).contains($0 + name)
            }
        }
    }

    private static func mayHoldKey(_ line: String) -> Bool {
        let start = String(line.prefix(1024)).lowercased()
        return start.contains("secret=") || start.contains("://") || UnsupportedInput.looksLikeKey(line)
            || start.utf8.split { !$0.isAlphanumeric }.contains { $0.count >= 16 }
    }
}
