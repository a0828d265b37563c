import Support

/// otpauth URIs and Google Authenticator transfers, usually one to a line.
enum URIList {
    static func recognises(_ text: String) -> Bool { Lines(text).contains { URIFinder($0.text).lead != nil } }

    /// Whether some URI has only punctuation before it, so that it is no field of a larger structure.
    static func startsALine(of text: String) -> Bool {
        Lines(text).contains { URIFinder($0.text).lead?.contains(where: \.isAlphanumeric) == false }
    }

    /// Reads every URI in the text. Each is reported by its line, unless the whole text has one `place`.
    static func read(_ text: String, at place: Message? = nil, into builder: inout ImportBuilder) throws {
        var lines = Lines(text)
        var upcoming = lines.next()
        var isAboveTheList = true
        while var line = upcoming {
            let place = place ?? .line(line.number)
            upcoming = lines.next()
            while let next = upcoming, Prose.isWrapped(line.text, onto: next.text, followedBy: lines) {
                builder.passOver([Snippet(text: line.text), Snippet(text: next.text)])
                line.text += next.text
                upcoming = lines.next()
            }
            let uris = Array(URIFinder(line.text))
            guard !uris.isEmpty else {
                try skip(line.text, at: place, isAboveTheList: isAboveTheList, in: &builder)
                continue
            }
            isAboveTheList = false
            let mayGoOn = upcoming.map { Prose.mayGoOn(line.text, onto: $0.text) } == true
            for (index, found) in uris.enumerated() {
                let uri =
                    found.isEnclosed
                    ? found.uri : mayGoOn && index == uris.count - 1 ? nil : Prose.trim(found.uri)
                if let uri {
                    try read(uri: uri, at: place, into: &builder)
                } else {
                    try builder.skip(at: place, from: [Snippet(text: found.uri)], uncertainEnd)
                }
            }
        }
        try builder.sweep(lines: text)
    }

    private static let uncertainEnd = Failure.badInput(
        "it is not certain where its key ends; put the whole URI on one line, with nothing after it")

    static func read(uri: String, at place: Message, into builder: inout ImportBuilder) throws {
        guard uri.utf8.count <= URIFinder.longest else {
            return try builder.skip(at: place, from: [Snippet(text: uri)], .oversizedEntry)
        }
        guard !GoogleTransfer.recognises(uri) else {
            builder.passOver([Snippet(text: uri)])
            return try GoogleTransfer.read(uri, at: place, into: &builder)
        }
        let isFromEnte = builder.app == Ente.app
        try builder.add(at: place, from: [Snippet(text: uri)]) { try Entry(uri: uri, isFromEnte: isFromEnte) }
    }

    /// Reports a line without a URI. Below a URI, a word in one letter case is a loss: it could be the key's end.
    private static func skip(
        _ line: String, at place: Message, isAboveTheList: Bool, in builder: inout ImportBuilder
    )
        throws
    {
        guard !mayHoldKey(line) else {
            return try builder.skip(at: place, from: [Snippet(text: line)], UnsupportedInput.text(line))
        }
        if isAboveTheList || KeyShape.hasBothCases(line) && !line.contains("=") {
            try builder.skip(at: place, .badInput("it is a heading, not an account"), isLoss: false)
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
