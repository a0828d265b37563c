import Platform
import Support

/// The checkem-qr program. zbar and the image loaders bring in dozens of libraries, which would slow
/// every start of the command, and a picture that crashes them takes down nothing but the helper.
package enum QRHelper {
    /// Its first argument. The input comes on standard input, since it holds keys.
    package enum Request: String, CaseIterable { case read, screen, camera, matrix, png }

    package enum Reply: Codable {
        case codes([String])
        /// One for each frame of a camera, with the pixels of a preview of this width attached.
        case frame(codes: [String], previewWidth: Int)
        case matrix(QRMatrix)
        case png([UInt8])
    }

    /// How long the desktop may take to ask the user about a screenshot.
    package static let screenshotTimeout: Int = 120
    package static let misunderstood: Failure = .misunderstood(name)
    private static let name = "checkem-qr"
    /// The timeout in seconds. It is enough for the largest picture on a slow machine, or for trying several
    /// cameras.
    private static let timeout = 120

    package static func ask(_ request: Request, input: [UInt8] = []) throws(Failure) -> Reply {
        let helper = try HelperProcess<Reply>(name, [request.rawValue], input: input)
        do {
            return try helper.answer(within: timeout + (request == .screen ? screenshotTimeout : 0)).reply
        } catch  where !input.isEmpty && error.innermostFirst.contains(where: { $0.code == .helperCrashed }) {
            // Some decoders abort when they reach the helper's cap on memory.
            throw Failure(.pictureDamaged)
        }
    }

    /// Hands over a camera's frames as they come, until they end or `wantsMore` says no. Without a
    /// `device`, the helper chooses one.
    package static func watch(
        _ device: String?, wantsMore: (_ codes: [String], _ preview: CameraPreview) -> Bool
    ) throws(Failure) {
        let arguments = [Request.camera.rawValue] + (device.map { [$0] } ?? [])
        let helper = try HelperProcess<Reply>(name, arguments, input: nil)
        defer { helper.stop() }
        while let (reply, pixels) = try helper.next(within: timeout) {
            guard case .frame(let codes, let width) = reply,
                let preview = CameraPreview(width: width, pixels: pixels)
            else { throw misunderstood }
            guard wantsMore(codes, preview) else { return }
        }
    }
}
