import CAdwaita
import Platform
import Support

package final class Label: Widget {
    /// What becomes of text that is too long.
    package enum Overflow { case none, ellipsis, middleEllipsis, wrap }

    package init(_ text: Message = "", _ overflow: Overflow = .none, centred: Bool = false) {
        super.init(new: gtk_label_new(text.localized))
        gtk_label_set_xalign(cast(), centred ? 0.5 : 0)
        gtk_label_set_justify(cast(), centred ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT)
        gtk_label_set_wrap_mode(cast(), PANGO_WRAP_WORD_CHAR)
        setOverflow(overflow)
    }

    package func setOverflow(_ overflow: Overflow) {
        let cut =
            switch overflow {
            case .ellipsis: PANGO_ELLIPSIZE_END
            case .middleEllipsis: PANGO_ELLIPSIZE_MIDDLE
            case .none, .wrap: PANGO_ELLIPSIZE_NONE
            }
        gtk_label_set_ellipsize(cast(), cut)
        gtk_label_set_wrap(cast(), (overflow == .wrap).gboolean)
    }

    package var text: Message {
        get { .verbatim(shown) }
        set { if case let new = newValue.localized, new != shown { gtk_label_set_text(cast(), new) } }
    }

    package var isEmpty: Bool { shown.isEmpty }

    private var shown: String { String(cString: gtk_label_get_text(cast())) }

    /// Shows Pango markup. The caller must escape any text from outside.
    package func setMarkup(_ markup: String) { gtk_label_set_markup(cast(), markup) }

    /// Asks for no more room than this, and wraps or cuts the rest.
    package func limited(toCharacters count: Int32) -> Self {
        gtk_label_set_max_width_chars(cast(), count)
        return self
    }
}

package final class Image: Widget {
    package init(icon: String? = nil, size: Int32 = -1) {
        super.init(new: gtk_image_new_from_icon_name(icon))
        gtk_image_set_pixel_size(cast(), size)
    }

    package func show(_ texture: Texture) { gtk_image_set_from_paintable(cast(), texture.cast()) }
}

package final class Texture: Object {
    /// Decodes a picture, scaled to fit a square of `size` pixels.
    package init(bytes: [UInt8], size: Int32) throws(Failure) {
        let contents = g_bytes_new(bytes, gsize(bytes.count))
        defer { g_bytes_unref(contents) }
        let stream = Owned(g_memory_input_stream_new_from_bytes(contents))
        let pixels: Owned<OpaquePointer>
        do {
            pixels = Owned(
                try checked { gdk_pixbuf_new_from_stream_at_scale(stream.pointer, size, size, 1, nil, $0) })
        } catch {
            throw error.failure.at(.cannotShowPicture)
        }
        super.init(new: gdk_texture_new_for_pixbuf(pixels.pointer).raw)
    }
}

/// Moving grey pictures, scaled to the room that it has.
package final class Video: Widget {
    package init(height: Int32) {
        super.init(new: gtk_picture_new())
        gtk_widget_set_size_request(cast(), -1, height)
    }

    /// Shows a frame mirrored, which is easier to aim by. `pixels` are whole rows, from the top.
    package func showMirrored(pixels: [UInt8], width: Int) {
        // GTK 4.8 has no grey format.
        var colours = [UInt8](repeating: 0, count: 3 * pixels.count)
        for (index, grey) in pixels.enumerated() {
            let column = index % width
            let place = 3 * (index - column + width - 1 - column)
            colours[place] = grey
            colours[place + 1] = grey
            colours[place + 2] = grey
        }
        let bytes = g_bytes_new(colours, gsize(colours.count))
        defer { g_bytes_unref(bytes) }
        let height = Int32(pixels.count / width)
        let texture = Object(
            new: gdk_memory_texture_new(Int32(width), height, GDK_MEMORY_R8G8B8, bytes, gsize(3 * width)).raw)
        gtk_picture_set_paintable(cast(), texture.cast())
    }
}

package final class Spinner: Widget {
    /// Makes a spinner, which spins only while it is on screen.
    package init() {
        super.init(new: gtk_spinner_new())
        gtk_spinner_start(cast())
        gtk_widget_set_size_request(cast(), 32, 32)
        aligned(x: .center, y: .center)
    }
}

package final class ProgressBar: Widget {
    package init(_ fraction: Double = 0) {
        super.init(new: gtk_progress_bar_new())
        show(fraction)
    }

    package func show(_ fraction: Double) { gtk_progress_bar_set_fraction(cast(), fraction) }
}
