import CPixbuf
import Platform
import Support

extension Picture {
    /// Decodes any format that gdk-pixbuf has a loader for. A picture with transparency comes twice, on
    /// white and on black, since a code may be drawn for either kind of page.
    static func views(ofFile bytes: [UInt8]) throws(Failure) -> [Picture] {
        let loader = Owned(gdk_pixbuf_loader_new())
        let image: OpaquePointer
        do { image = try Files.withOwnTemporaryFolder { try load(bytes, with: loader.pointer) } } catch {
            throw Failure(error)
        }
        return withExtendedLifetime(loader) {
            let onWhite = Picture(image, on: 255)
            let onBlack = gdk_pixbuf_get_has_alpha(image) == 0 ? onWhite : Picture(image, on: 0)
            return onBlack.pixels == onWhite.pixels ? [onWhite] : [onWhite, onBlack]
        }
    }

    func png() throws(Failure) -> [UInt8] {
        let colours = g_bytes_new(pixels.flatMap { [$0, $0, $0] }, gsize(3 * pixels.count))
        defer { g_bytes_unref(colours) }
        let image = Owned(
            gdk_pixbuf_new_from_bytes(
                colours, GDK_COLORSPACE_RGB, 0, 8, CInt(width), CInt(height), CInt(3 * width)))
        var buffer: UnsafeMutablePointer<gchar>?
        var count: gsize = 0
        defer { g_free(buffer) }
        do {
            try checked { gdk_pixbuf_save_to_bufferv(image.pointer, &buffer, &count, "png", nil, nil, $0) }
        } catch {
            throw error.failure.at(.cannotMakePNG)
        }
        return Array(UnsafeRawBufferPointer(start: buffer, count: Int(count)))
    }

    private init(_ image: OpaquePointer, on page: UInt) {
        let stride = Int(gdk_pixbuf_get_rowstride(image))
        let channels = Int(gdk_pixbuf_get_n_channels(image))
        let start: UnsafePointer<UInt8> = gdk_pixbuf_read_pixels(image)
        self.init(width: Int(gdk_pixbuf_get_width(image)), height: Int(gdk_pixbuf_get_height(image))) {
            x, y in
            let pixel = start + y * stride + x * channels
            let grey = luma(red: UInt(pixel[0]), green: UInt(pixel[1]), blue: UInt(pixel[2]))
            let alpha = channels == 4 ? UInt(pixel[3]) : 255
            return UInt8((grey * alpha + page * (255 - alpha)) / 255)
        }
    }
}

/// Decodes a picture. The result belongs to the loader.
private func load(_ bytes: [UInt8], with loader: UnsafeMutablePointer<GdkPixbufLoader>) throws(Failure)
    -> OpaquePointer
{
    final class Verdict { var refusal: Failure? }
    // The header has been read and nothing allocated yet; a size of zero makes the loader give up.
    let sized: @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>?, CInt, CInt, gpointer?) -> Void = {
        loader, width, height, box in
        do throws(Failure) {
            try Picture.checkSize(width: Int(width), height: Int(height))
        } catch {
            Box<Verdict>.value(at: box)?.refusal = error
            gdk_pixbuf_loader_set_size(loader, 0, 0)
        }
    }
    let verdict = Verdict()
    g_signal_connect_data(
        loader, "size-prepared", unsafeBitCast(sized, to: GCallback.self), Box.retain(verdict),
        { box, _ in releaseBox(box) }, GConnectFlags(rawValue: 0))
    // A failed write closes the loader. Its own message is left out, as it can quote the file.
    let loaded =
        gdk_pixbuf_loader_write(loader, bytes, gsize(bytes.count), nil) != 0
        && gdk_pixbuf_loader_close(loader, nil) != 0
    if let refusal = verdict.refusal { throw refusal }
    if loaded, let image = gdk_pixbuf_loader_get_pixbuf(loader) { return image }
    guard gdk_pixbuf_loader_get_format(loader) != nil else { throw Failure(.unknownPictureFormat) }
    throw Failure(.pictureDamaged)
}
