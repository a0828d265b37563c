// Turns the picture on standard input into an icon on standard output: a PNG of modest size, without
// its white background. It writes nothing for a picture that shows nothing. With --as-it-is, it only
// turns the picture into a PNG, and with --preview into one of an icon's size, however small a drawing claims to be.
// With --page it takes a `PrintedPage` in JSON, and writes a PDF.

import CPixbuf
import Glibc
import Helpers
import Platform
import Support

func decode(_ bytes: [UInt8], largestSide: Double, fillsSide: Bool = false) throws -> Bitmap {
    let contents = g_bytes_new(bytes, gsize(bytes.count))
    defer { g_bytes_unref(contents) }
    let stream = Owned(g_memory_input_stream_new_from_bytes(contents))
    let side = fillsSide ? CInt(largestSide) : -1
    let original = Owned(
        try Files.withOwnTemporaryFolder {
            try checked { gdk_pixbuf_new_from_stream_at_scale(stream.pointer, side, side, 1, nil, $0) }
        })
    let sides = [gdk_pixbuf_get_width, gdk_pixbuf_get_height].map { Double($0(original.pointer)) }
    let scale = min(1, largestSide / max(sides[0], sides[1]))
    let width = max(1, CInt(sides[0] * scale))
    let height = max(1, CInt(sides[1] * scale))
    let small = Owned(
        try checked { _ in gdk_pixbuf_scale_simple(original.pointer, width, height, GDK_INTERP_BILINEAR) })
    let image = Owned(try checked { _ in gdk_pixbuf_add_alpha(small.pointer, 0, 0, 0, 0) })
    return withExtendedLifetime(image) {
        // With four bytes to a pixel, rows have no padding.
        let start = UnsafeRawPointer(gdk_pixbuf_read_pixels(image.pointer)!)
        let pixels = (0..<Int(width * height)).map {
            start.loadUnaligned(fromByteOffset: 4 * $0, as: Bitmap.Pixel.self)
        }
        return Bitmap(width: Int(width), pixels: pixels)
    }
}

func write(_ bitmap: Bitmap) throws {
    let pixels = g_bytes_new(bitmap.pixels, gsize(4 * bitmap.pixels.count))
    defer { g_bytes_unref(pixels) }
    let width = CInt(bitmap.width)
    let height = CInt(bitmap.pixels.count / bitmap.width)
    let image = Owned(gdk_pixbuf_new_from_bytes(pixels, GDK_COLORSPACE_RGB, 1, 8, width, height, 4 * width))
    let put: GdkPixbufSaveFunc = { bytes, count, _, _ in Glibc.write(1, bytes, Int(count)) == count ? 1 : 0 }
    let isWritten = try checked { gdk_pixbuf_save_to_callbackv(image.pointer, put, nil, "png", nil, nil, $0) }
    guard isWritten != 0 else { throw Failure.system(.cannotWriteIcon) }
}

do {
    limitResources(mebibytes: 512, processorSeconds: 10)
    let picture = try Files.readInput(or: .cannotReadPicture, tooLarge: .pictureTooLarge)
    if CommandLine.arguments.contains("--page") {
        try PageWriter().write(JSON.decode(PrintedPage.self, from: String(decoding: picture, as: UTF8.self)))
    } else if CommandLine.arguments.contains("--as-it-is") {
        try write(decode(picture, largestSide: .infinity))
    } else if CommandLine.arguments.contains("--preview") {
        try write(decode(picture, largestSide: 128, fillsSide: true))
    } else {
        var bitmap = try decode(picture, largestSide: 256)
        bitmap.clearWhiteBackground()
        if !bitmap.isBlank { try write(bitmap) }
    }
} catch {
    // A helper does not put failures into words, so print the code and the values.
    try? Files.write(
        Array((JSON.encode(Failure(error), style: .line) + "\n").utf8), descriptor: STDERR_FILENO)
    exit(1)
}
