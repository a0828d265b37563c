import CQREncode
import Helpers
import Support

extension QRMatrix {
    /// Encodes the bytes, with medium error correction where there is room for it.
    init(drawing bytes: [UInt8]) throws(Failure) {
        let count = CInt(clamping: bytes.count)
        guard
            let code = QRcode_encodeData(count, bytes, 0, QR_ECLEVEL_M)
                ?? QRcode_encodeData(count, bytes, 0, QR_ECLEVEL_L)
        else {
            throw Failure(.badQRLength, ["length": bytes.count])
        }
        defer { QRcode_free(code) }
        let width = Int(code.pointee.width)
        self.init(
            rows: (0..<width).map { y in (0..<width).map { code.pointee.data[y * width + $0] & 1 == 1 } })
    }

    /// Draws the code black on white, `scale` pixels to a module.
    func picture(scale: Int = 8) -> Picture {
        Picture(width: side, height: side) { isDark(x: $0, y: $1) ? .min : .max }.enlarged(by: scale)
    }
}
