import OTP
import Support

/// otpauth URIs and Google Authenticator transfers, usually one to a line.
enum URIList {
    private static let longestWrappedLine = 2048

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
        guard max(line.utf8.count, next.utf8.count) < longestWrappedLine else { return false }
        guard URIFinder(line).lead != nil, URIFinder(next).lead == nil else { return false }
        let line = line.lowercased()
        let next = next.lowercased()
        let hasSecondKey = line.contains("secret=") && next.contains("secret=")
        if hasSecondKey || next.contains("://") { return false }
        return completesKey(of: line, next) || addsParameter(to: line, next)
    }

    private static func completesKey(of line: String, _ next: String) -> Bool {
        guard let name = line.ranges(of: "secret=").last else { return false }
        return KeyShape.isCompleted(line[name.upperBound...], by: next)
    }

    /// Whether a parameter's name, such as "&digits=", ends in `next`. The break may be inside it.
    private static func addsParameter(to line: String, _ next: String) -> Bool {
        let names = ["secret=", "issuer=", "algorithm=", "digits=", "period=", "counter="]
        let markers = ["&", "?", "&amp;"].flatMap { separator in names.map { separator + $0 } }
        return markers.contains { marker in (line.suffix(marker.count - 1) + next).contains(marker) }
    }

    private static func mayHoldKey(_ line: String) -> Bool {
        let start = String(line.prefix(1024)).lowercased()
        return start.contains("secret=") || start.contains("://") || UnsupportedInput.looksLikeKey(line)
            || start.utf8.split { !$0.isAlphanumeric }.contains { $0.count >= 16 }
    }
}
