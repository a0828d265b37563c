import CPangoCairo
import Glibc
import Helpers
import Platform
import Support

/// Writes one page of PDF to standard output, from the top down. All lengths are in points.
final class PageWriter {
    /// The width of A4 and the height of US Letter, so that it fits on either.
    private static let width = 595.0
    private static let height = 792.0
    private static let margin = 64.0
    private static let codeSide = 170.0

    private let surface: OpaquePointer?
    private let pen: OpaquePointer?
    private var top = PageWriter.margin

    init() {
        let put: cairo_write_func_t = { _, bytes, count in
            Glibc.write(1, bytes, Int(count)) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR
        }
        surface = cairo_pdf_surface_create_for_stream(put, nil, Self.width, Self.height)
        pen = cairo_create(surface)
    }

    deinit {
        cairo_destroy(pen)
        cairo_surface_destroy(surface)
    }

    func write(_ page: PrintedPage) throws(Failure) {
        write(page.title, font: "Sans Bold 24px", isCentred: true, gap: 4)
        write(page.subtitle, font: "Sans 11px", isCentred: true, gap: 8)
        draw(page.code)
        write(page.key, font: "Monospace Bold 18px", isCentred: true, gap: 26)
        for section in page.sections {
            write(section.heading, font: "Sans Bold 13px", gap: 3)
            write(section.text, font: "Sans 11px", gap: 16)
        }
        cairo_surface_finish(surface)
        guard cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS else { throw Failure(.cannotDrawSheet) }
    }

    private func write(_ text: String, font name: String, isCentred: Bool = false, gap: Double) {
        let layout = Owned(pango_cairo_create_layout(pen)!)
        let font = pango_font_description_from_string(name)
        defer { pango_font_description_free(font) }
        pango_layout_set_font_description(layout.pointer, font)
        pango_layout_set_width(layout.pointer, pango_units_from_double(Self.width - 2 * Self.margin))
        pango_layout_set_wrap(layout.pointer, PANGO_WRAP_WORD_CHAR)
        pango_layout_set_spacing(layout.pointer, pango_units_from_double(3))
        pango_layout_set_alignment(layout.pointer, isCentred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT)
        pango_layout_set_text(layout.pointer, text, -1)
        cairo_move_to(pen, Self.margin, top)
        pango_cairo_show_layout(pen, layout.pointer)
        var height: CInt = 0
        pango_layout_get_pixel_size(layout.pointer, nil, &height)
        top += Double(height) + gap
    }

    private func draw(_ code: QRMatrix) {
        let cell = Self.codeSide / Double(code.side)
        let left = (Self.width - Self.codeSide) / 2
        for y in 0..<code.side {
            for x in 0..<code.side where code.isDark(x: x, y: y) {
                cairo_rectangle(pen, left + Double(x) * cell, top + Double(y) * cell, cell, cell)
            }
        }
        cairo_fill(pen)
        top += Self.codeSide
    }
}
