/// What checkem-icon lays out as a PDF: a key, its QR code, and some plain text.
package struct PrintedPage: Codable, Sendable {
    package struct Section: Codable, Sendable {
        package let heading: String
        package let text: String

        package init(heading: String, text: String) {
            self.heading = heading
            self.text = text
        }
    }

    package let title: String
    package let subtitle: String
    package let key: String
    package let code: QRMatrix
    package let sections: [Section]

    package init(title: String, subtitle: String, key: String, code: QRMatrix, sections: [Section]) {
        self.title = title
        self.subtitle = subtitle
        self.key = key
        self.code = code
        self.sections = sections
    }
}
