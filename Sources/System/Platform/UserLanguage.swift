import CGettext
import Support
import Synchronization

extension Message {
    /// The words in the user's language, for the window, popups and pictures.
    package var localized: String { UserLanguage.current.text(of: self) }
}

/// The language that the environment names, from gettext's catalogues. Its locale is in force only while a message is worded,
/// so the rest of the program stays English, and one that words nothing loads nothing.
package final class UserLanguage: Language, @unchecked Sendable {
    /// The variables that choose it.
    package static let variables: [String] = [
        "LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_NUMERIC", "LC_TIME",
    ]
    private static let domain = "checkem"
    private static let loaded = Mutex<UserLanguage?>(nil)

    package private(set) var isRightToLeft: Bool = false
    /// Nil where the environment names a locale that is not installed.
    private let locale: locale_t?
    private var hasOwnNumbers = false

    package static var current: UserLanguage {
        loaded.withLock { loaded in
            let language = loaded ?? UserLanguage()
            loaded = language
            return language
        }
    }

    /// Takes notice of a change to the environment.
    package static func reload() { loaded.withLock { $0 = UserLanguage() } }

    private init() {
        locale = newlocale(checkem_language_mask, "", nil)
        guard let locale else { return }
        if let folder = Paths.catalogues { bindtextdomain(Self.domain, folder) }
        bind_textdomain_codeset(Self.domain, "UTF-8")
        // This makes gettext forget the translations that it has looked up.
        textdomain(Self.domain)
        // The C locale has no separator for thousands, where English has one.
        let separators = [THOUSEP, RADIXCHAR].map { String(cString: nl_langinfo_l(nl_item($0), locale)) }
        hasOwnNumbers = separators != ["", "."]
        // Translators: write "RTL" if your language runs from right to left, and else "LTR".
        isRightToLeft = text(of: "LTR") == "RTL"
    }

    deinit { if let locale { freelocale(locale) } }

    package func translate(_ singular: String, plural: String, count: UInt) -> String {
        // gettext may return one of its arguments, so those must live until it is copied.
        singular.withCString { one in
            plural.withCString { String(cString: dngettext(Self.domain, one, $0, count)) }
        }
    }

    package func format(_ number: Int) -> String {
        hasOwnNumbers ? format(Double(number), decimals: 0) : English().format(number)
    }

    package func format(tenths: Int) -> String { format(Double(tenths) / 10, decimals: 1) }

    private func format(_ number: Double, decimals: CInt) -> String {
        var text = [UInt8](repeating: 0, count: 64)
        checkem_format_number(&text, text.count, number, decimals)
        return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
    }

    fileprivate func text(of message: Message) -> String {
        guard let locale else { return message.text }
        let before = uselocale(locale)
        defer { uselocale(before) }
        return message.text(in: self)
    }
}
