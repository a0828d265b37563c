import Support

/// otpauth URIs and Google Authenticator transfers, usually one to a line.
enum URIList {
    static func recognises(_ text: String) -> Bool { Lines(text).contains { URIFinder($0.text).lead != nil } }

    /// Whether some URI has only punctuation before it, so that it is no field of a larger structure.
    static func startsALine(of text: String) -> Bool {
        Lines(text).contains { URIFinder($0.text).lead?.contains(where: \.isAlphanumeric) == false }
    }

    /// Entries are placed by their line, unless the whole text has one `place`.
    static func read(_ text: String, at place: String? = nil, into builder: inout ImportBuilder) throws {
        var lines = Lines(text)
        var upcoming = lines.next()
        var isAboveTheList = true
        while var line = upcoming {
            let place = place ?? "line \(line.number)"
            upcoming = lines.next()
            while let next = upcoming, let wrap = Prose.wrap(of: line.text, onto: next.text) {
                if wrap.isInKey {
                    builder.warn(
                        "\(place): the key was read as going on in the next line; \(KeyShape.advice)")
                }
                line.text = wrap.joined
                upcoming = lines.next()
            }
            let uris = URIFinder(line.text)
            if uris.lead == nil {
                try skip(line.text, at: place, isAboveTheList: isAboveTheList, in: &builder)
                continue
            }
            isAboveTheList = false
            for found in uris {
                let (uri, isKeyCut) = Prose.trim(found.uri)
                if isKeyCut && !found.isEnclosed {
                    builder.warn("\(place): the key was read as ending at the space; \(KeyShape.advice)")
                }
                try read(uri: isKeyCut && found.isEnclosed ? found.uri : uri, at: place, into: &builder)
            }
        }
    }

    static func read(uri: String, at place: String, into builder: inout ImportBuilder) throws {
        guard uri.utf8.count <= URIFinder.longest else { return try builder.skip(at: place, .oversizedEntry) }
        guard !GoogleTransfer.recognises(uri) else {
            return try GoogleTransfer.read(uri, at: place, into: &builder)
        }
        try builder.add(at: place) { try Entry(uri: uri) }
    }

    /// Under a URI, a word in one letter case could be the end of its key.
    private static func skip(
        _ line: String, at place: String, isAboveTheList: Bool, in builder: inout ImportBuilder
    )
        throws
    {
        guard !mayHoldKey(line) else { return try builder.skip(at: place, UnsupportedInput.text(line)) }
        if isAboveTheList || KeyShape.hasBothCases(line) && !line.contains("=") {
            try builder.skip(at: place, Failure("it is a heading, not an account"), isLoss: false)
        } else if line.unicodeScalars.contains(where: \.properties.isAlphabetic) {
            try builder.skip(at: place, UnsupportedInput.text(line))
        }
    }

    private static func mayHoldKey(_ line: String) -> Bool {
        let start = String(line.prefix(1024)).lowercased()
        return start.contains("secret=") || start.contains("://") || UnsupportedInput.looksLikeKey(line)
            || KeyShape.occurs(in: start)
    }
}
