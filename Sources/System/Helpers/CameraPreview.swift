/// A small copy of a camera's frame, to aim by: grey pixels, row by row from the top.
package struct CameraPreview: Sendable {
    package let width: Int
    package let pixels: [UInt8]

    /// Makes a preview, or returns nil unless the pixels fill whole rows.
    init?(width: Int, pixels: [UInt8]) {
        guard width > 0, !pixels.isEmpty, pixels.count % width == 0 else { return nil }
        self.width = width
        self.pixels = pixels
    }
}
