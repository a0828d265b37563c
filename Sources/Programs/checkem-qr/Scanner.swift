import CZBar

/// Owns a zbar image scanner, which unlike zbar's own programs tells the system bus nothing.
struct Scanner: ~Copyable {
    /// Limits in pixels for the slower ways of scanning. Above `cheap`, enlarging is tried only while no
    /// account has been found, and above `affordable` it is never tried.
    private static let cheap = 10_000_000
    private static let affordable = 40_000_000
    private static let tiltable = 4_000_000

    private let handle: OpaquePointer?

    init() {
        handle = zbar_image_scanner_create()
        zbar_image_scanner_set_config(handle, ZBAR_NONE, ZBAR_CFG_ENABLE, 0)
        zbar_image_scanner_set_config(handle, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1)
        // Left to guess, it takes some UTF-8 for Shift JIS.
        zbar_image_scanner_set_config(handle, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1)
    }

    deinit { zbar_image_scanner_destroy(handle) }

    /// The text of every QR code in it, each once. zbar alone misses codes that are light on dark or
    /// have a pixel to a module, so it is shown the picture in several ways.
    func codes(in picture: Picture) -> [String] {
        var found: [String] = []
        func keep(_ codes: [String]) { for code in codes where !found.contains(code) { found.append(code) } }
        func scan(_ view: Picture) { keep(decode(view) + decode(view.inverted)) }
        let plain = picture.stretched
        scan(plain)
        // Turns a dark page white, and so gives a code on it the margin that it may lack.
        scan(plain.split(at: 8))
        var smaller = plain
        while min(smaller.width, smaller.height) >= 400 {
            smaller = smaller.halved
            scan(smaller)
        }
        var hasAccount: Bool { found.contains { $0.lowercased().contains("otpauth") } }
        if !hasAccount { keep(plain.slantedCodes) }
        if !hasAccount { keep(plain.inverted.slantedCodes) }
        for factor in [2, 3] {
            guard plain.pixels.count * factor * factor <= (hasAccount ? Self.cheap : Self.affordable) else {
                break
            }
            scan(plain.enlarged(by: factor))
        }
        // A faint code on a bold page stands out once a level falls between its two greys.
        for level in stride(from: 32, through: 248, by: 24)
        where !hasAccount && plain.pixels.count <= Self.cheap {
            scan(plain.split(at: UInt8(level)))
        }
        // zxing-cpp too loses the densest codes at a steep slant, unless some of it is undone.
        var photo = plain
        while photo.pixels.count > Self.tiltable && min(photo.width, photo.height) > 1 {
            photo = photo.halved
        }
        for tilt in [0.15, -0.15, 0.3, -0.3] where found.isEmpty {
            keep(photo.tilted(x: 0, y: tilt).slantedCodes)
            if found.isEmpty { keep(photo.tilted(x: tilt, y: 0).slantedCodes) }
        }
        return found
    }

    /// Scans a camera's frame quickly, once in each polarity. More is not worthwhile, since another frame
    /// follows.
    func glance(at picture: Picture) -> [String] {
        let codes = decode(picture) + decode(picture.inverted)
        return codes.isEmpty ? picture.slantedCodes : codes
    }

    /// The codes that zbar finds, from the top of the picture down.
    private func decode(_ picture: Picture) -> [String] {
        picture.pixels.withUnsafeBytes { pixels in
            let image = zbar_image_create()
            defer { zbar_image_destroy(image) }
            zbar_image_set_format(image, UInt(fourCharacterCode("Y800")))
            zbar_image_set_size(image, UInt32(picture.width), UInt32(picture.height))
            zbar_image_set_data(image, pixels.baseAddress, UInt(pixels.count), nil)
            guard zbar_scan_image(handle, image) > 0, let first = zbar_image_first_symbol(image) else {
                return []
            }
            return sequence(first: first, next: zbar_symbol_next)
                .sorted { zbar_symbol_get_loc_y($0, 0) < zbar_symbol_get_loc_y($1, 0) }
                .map { symbol in
                    let data = UnsafeRawBufferPointer(
                        start: zbar_symbol_get_data(symbol), count: Int(zbar_symbol_get_data_length(symbol)))
                    return String(scanned: Array(data))
                }
        }
    }
}

/// How zbar and Video4Linux name a format of pixels. Y800 is 8-bit grey.
func fourCharacterCode(_ name: String) -> UInt32 { name.utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) } }
