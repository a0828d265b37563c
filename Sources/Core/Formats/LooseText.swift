import Support

extension ImportedAccounts {
    /// Reads pasted, typed or scanned text that has otpauth URIs or a Google Authenticator transfer. It finds
    /// at least one account, which may lack its PIN, or throws a failure that says what the text is.
    package init(text: String) throws(Failure) {
        try self.init(pieces: [(place: nil, text: text)])
    }

    /// Reads the QR codes of one picture. Codes that are no accounts matter only if there is nothing else.
    package init(scanned codes: [String]) throws(Failure) {
        guard !codes.isEmpty else {
            throw .badInput("no QR code was found", hint: "the whole code must be in view, and sharp")
        }
        let ours = codes.filter(URIList.recognises)
        let tried = ours.isEmpty ? Array(codes.prefix(1)) : ours
        do {
            try self.init(
                pieces: tried.enumerated().map { (Message("QR code {number}", ["number": $0 + 1]), $1) })
        } catch {
            let several = Message(
                "none of {count} QR code is usable; the first",
                plural: "none of {count} QR codes is usable; the first", ["count": codes.count])
            throw error.at(saying: codes.count == 1 ? "the QR code" : several)
        }
    }

    private init(pieces: [(place: Message?, text: String)]) throws(Failure) {
        var builder = ImportBuilder(password: nil)
        let texts = pieces.map { $0.text.withLineFeeds.trimmed }
        guard texts.contains(where: URIList.recognises) else {
            throw UnsupportedInput.text(texts.first ?? "")
        }
        do {
            for (piece, text) in zip(pieces, texts) {
                try URIList.read(text, at: piece.place, into: &builder)
            }
        } catch {
            throw Failure(error)
        }
        guard !builder.imported.accounts.isEmpty || !builder.imported.lackingPINs.isEmpty else {
            throw builder.firstFailure
                ?? builder.imported.skipped.last?.failure ?? .badInput("the transfer is empty")
        }
        self = builder.imported
    }
}

extension String {
    /// Whether this is a key as a site prints it for typing, which needs an issuer and a name besides.
    package var looksLikeBareKey: Bool { UnsupportedInput.looksLikeKey(trimmed) }
}
