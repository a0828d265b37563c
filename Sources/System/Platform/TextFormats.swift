import CGLib

extension String {
    /// The text made safe inside XML, Pango and notification markup.
    package var markupEscaped: String { String(taking: g_markup_escape_text(self, -1)) ?? "" }

    /// The text as one word of a command line.
    package var shellQuoted: String { String(taking: g_shell_quote(self)) ?? "" }

    /// The host of a URL, which may lack its scheme.
    package var urlHost: String? {
        var host: UnsafeMutablePointer<gchar>?
        let url = firstRange(of: "://") == nil ? "//" + self : self
        g_uri_split(url, checkem_uri_relaxed, nil, nil, &host, nil, nil, nil, nil, nil)
        return String(taking: host)
    }
}

extension [UInt8] {
    /// Whether the bytes start as a picture's file does. It does not check that a loader is installed.
    package var isPicture: Bool {
        let type = String(taking: g_content_type_guess(nil, self, gsize(count), nil)) ?? ""
        // Some signatures, such as "BM", can begin a line of text too.
        return type == "image/svg+xml" || type.hasPrefix("image/") && (try? String(text: self)) == nil
    }
}
