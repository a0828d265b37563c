import CZXing

extension Picture {
    /// The QR codes that zxing-cpp reads in the picture. It follows a dense code through the perspective of a
    /// photograph, where zbar gives up, but misses some of the drawn codes that zbar reads.
    var slantedCodes: [String] {
        var found: [[UInt8]] = []
        let succeeded = withUnsafeMutablePointer(to: &found) { found in
            czxing_read(
                pixels, CInt(width), CInt(height),
                { bytes, count, found in
                    found?.assumingMemoryBound(to: [[UInt8]].self).pointee
                        .append(Array(UnsafeBufferPointer(start: bytes, count: count)))
                }, found)
        }
        // It throws on some patterns that only look like a code, which counts as finding none.
        return succeeded ? found.map(String.init(scanned:)) : []
    }
}

extension String {
    /// Decodes a QR code's bytes. Most QR codes hold UTF-8, though their standard says Latin-1.
    init(scanned bytes: [UInt8]) {
        self = (try? String(text: bytes)) ?? String(bytes.map { Character(Unicode.Scalar($0)) })
    }
}
