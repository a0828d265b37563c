import CGLib

extension String {
    /// Safe inside XML, Pango and notification markup.
    package var markupEscaped: String { String(taking: g_markup_escape_text(self, -1)) ?? "" }
}
