import CV4L
import Glibc
import Platform
import Support

/// Owns a Video4Linux capture node, through libv4l, which converts whatever format the camera has.
final class Camera: FrameSource {
    /// How long a camera may send nothing, or only broken frames.
    private static let timeoutSeconds = 10

    private let path: String
    private let node: Node
    private let width: Int
    private let height: Int
    private let bytesPerRow: Int
    private var buffer: [UInt8]
    /// The frame that was read to test the camera, until `next` returns it.
    private var firstFrame: Picture?

    private struct Node: ~Copyable {
        let descriptor: CInt

        init(_ path: String) throws(Failure) {
            let opened = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)
            guard opened >= 0 else { throw .cannotOpenCamera(path) }
            guard VideoNode.canCapture(opened), v4l2_fd_open(opened, 0) == opened else {
                close(opened)
                throw Failure(.notCamera, ["path": path.printable])
            }
            descriptor = opened
        }

        deinit { v4l2_close(descriptor) }
    }

    /// Opens the camera, and succeeds only once it has sent a frame.
    init(_ path: String) throws(Failure) {
        let node = try Node(path)
        var format = v4l2_pix_format()
        // A transfer's dense code is a blur at the usual 640 by 480. The driver takes the nearest size.
        format.width = 1280
        format.height = 720
        // libv4l can turn MJPEG into a planar format only at some sizes, and 1080 lines is not one of them.
        format.pixelformat = checkem_rgb_format
        let isSet = checkem_set_format(node.descriptor, &format) == 0
        guard isSet || errno == EINVAL else { throw Self.failure(of: path) }
        guard isSet, format.pixelformat == checkem_rgb_format else {
            throw Failure(.noCameraFormat, ["path": path.printable])
        }
        try Picture.checkSize(width: Int(format.width), height: Int(format.height))
        self.path = path
        self.node = node
        width = Int(format.width)
        height = Int(format.height)
        bytesPerRow = max(Int(format.bytesperline), 3 * width)
        buffer = [UInt8](repeating: 0, count: bytesPerRow * height)
        firstFrame = try next()
    }

    func next() throws(Failure) -> Picture? {
        if let frame = firstFrame.take() { return frame }
        let deadline = WallClock.monotonicMilliseconds + Self.timeoutSeconds * 1000
        repeat {
            // The first read starts the stream.
            let count = v4l2_read(node.descriptor, &buffer, buffer.count)
            if count == buffer.count { return picture }
            let isWorthAnotherTry = count >= 0 || [EAGAIN, EINTR, EIO, EPIPE].contains(errno)
            guard isWorthAnotherTry else { throw Self.failure(of: path) }
            waitForFrame()
        } while WallClock.monotonicMilliseconds < deadline
        throw Failure(.cameraTimedOut, ["path": path.printable, "count": Self.timeoutSeconds])
    }

    private var picture: Picture? {
        buffer.withUnsafeBufferPointer { [bytesPerRow] bytes in
            guard let start = bytes.baseAddress else { return nil }
            return Picture(width: width, height: height) { x, y in
                let pixel = start + y * bytesPerRow + 3 * x
                return UInt8(
                    truncatingIfNeeded: luma(red: UInt(pixel[0]), green: UInt(pixel[1]), blue: UInt(pixel[2]))
                )
            }
        }
    }

    private func waitForFrame() {
        var request = pollfd(fd: node.descriptor, events: Int16(POLLIN), revents: 0)
        poll(&request, 1, 1000)
        // A camera that has failed is "ready" at once, every time.
        usleep(5000)
    }

    private static func failure(of path: String) -> Failure {
        switch errno {
        case EBUSY: Failure(.cameraBusy, ["path": path.printable])
        case ENODEV: Failure(.cameraDisconnected, ["path": path.printable])
        default:
            .system(.cannotReadCamera, path: path)
        }
    }
}

extension Failure {
    /// The failure to open a camera. Call it right after the call that set `errno`.
    static func cannotOpenCamera(_ path: String) -> Failure {
        errno == EACCES ? .system(.cameraForbidden, path: path) : .system(.cannotOpenCamera, path: path)
    }
}
