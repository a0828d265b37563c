import CUnicode

extension String {
    /// The form in which searches compare text: without letter case or accents, in any script.
    package var folded: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return lowercased() }
        let letters = Self.taking(
            g_utf8_normalize(Self.taking(g_utf8_casefold(self, -1)), -1, G_NORMALIZE_NFKD))
        return letters.unicodeScalars.filter { g_unichar_combining_class($0.value) == 0 }.map { letter in
            // Letters such as ø, ł and ı have no decomposition.
            let isLatin = g_unichar_get_script(letter.value) == G_UNICODE_SCRIPT_LATIN
            let plain = isLatin ? Self.taking(g_str_to_ascii(String(letter), "C")) : "?"
            return plain == "?" ? String(letter) : plain
        }.joined()
    }

    /// The form in which whole names are compared: without letter case, by the rules of any language. Turkish pairs its
    /// two i's in another way, so all four count as one letter.
    package var caseless: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return lowercased() }
        let letters = Self.taking(g_utf8_casefold(self, -1)).unicodeScalars.map { $0 == "ı" ? "i" : $0 }
        return String(String.UnicodeScalarView(letters.replacing(["i", "\u{307}"], with: ["i"]))).composed
    }

    /// The text in Unicode's NFC.
    package var composed: String { Self.taking(g_utf8_normalize(self, -1, G_NORMALIZE_NFC)) }
    /// The text in Unicode's NFD.
    package var decomposed: String { Self.taking(g_utf8_normalize(self, -1, G_NORMALIZE_NFD)) }

    static func taking(_ text: UnsafeMutablePointer<gchar>?) -> String {
        defer { g_free(text) }
        return text.map { String(cString: $0) } ?? ""
    }
}
