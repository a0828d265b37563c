import CV4L
import Glibc
import Platform
import Support

/// One of /dev/video*. A laptop's camera has up to four: colour and infrared, each with one for metadata.
struct VideoNode {
    private static let greyFormats = ["GREY", "Y10 ", "Y12 ", "Y16 ", "Z16 "].map(fourCharacterCode)

    let number: Int
    /// Whether it has only grey formats, as an infrared camera does. Such a camera cannot see a phone's
    /// screen.
    let isGrey: Bool

    var path: String { "/dev/video\(number)" }

    /// The first camera that sends a frame, trying those with colour first.
    static func firstWorkingCamera() throws(Failure) -> Camera {
        var failures: [Failure] = []
        var nodes: [VideoNode] = []
        for name in Files.entries(of: "/dev") where name.hasPrefix("video") {
            guard let number = Int(name.trimmingPrefix("video")) else { continue }
            do {
                if let node = try VideoNode(capturing: number) { nodes.append(node) }
            } catch {
                failures.append(error)
            }
        }
        let colour = nodes.filter { !$0.isGrey }
        // Where the colour camera is busy, its infrared twin would only show a dark picture.
        for node in (colour.isEmpty ? nodes : colour).sorted(by: { $0.number < $1.number }) {
            do { return try Camera(node.path) } catch { failures.append(error) }
        }
        throw failures.first ?? Failure(.noCamera)
    }

    /// Whether an open node gives pictures. A codec does too, but only those that it is fed.
    static func canCapture(_ descriptor: CInt) -> Bool {
        let capabilities = checkem_node_capabilities(descriptor)
        let capture = UInt32(V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE)
        let other = UInt32(V4L2_CAP_VIDEO_M2M | V4L2_CAP_VIDEO_M2M_MPLANE | V4L2_CAP_TOUCH)
        return capabilities & capture != 0 && capabilities & other == 0
    }

    private init?(capturing number: Int) throws(Failure) {
        let path = "/dev/video\(number)"
        let opened = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)
        guard opened >= 0 else { throw .cannotOpenCamera(path) }
        defer { close(opened) }
        guard Self.canCapture(opened) else { return nil }
        let formats = (0..<UInt32(256)).lazy.map { checkem_native_format(opened, $0) }.prefix { $0 != 0 }
        self.number = number
        isGrey = !formats.isEmpty && formats.allSatisfy(Self.greyFormats.contains)
    }
}
