import CZBar
import Glibc
import Support

protocol FrameSource {
    /// Waits for the next frame; nil when there will be no more.
    func next() throws(Failure) -> Picture?
}

/// A Video4Linux camera, or a file or pipe of frames.
func frames(from path: String) throws(Failure) -> any FrameSource {
    var status = stat()
    guard stat(path, &status) == 0, access(path, R_OK) == 0 else {
        let isForbidden = errno == EACCES
        let message = Failure.system("open the camera \(path.printable)").message
        throw isForbidden
            ? Failure(message, hint: "join the group \"video\"") : Failure(message, remedy: .chooseCamera)
    }
    return status.st_mode & S_IFMT == S_IFCHR ? try Camera(path) : try FrameStream(path)
}

/// Owns a zbar video device, which speaks Video4Linux and converts whatever format the camera has.
private final class Camera: FrameSource {
    private let video: OpaquePointer?

    init(_ path: String) throws(Failure) {
        video = zbar_video_create()
        // A transfer's dense code is a blur at the usual 640 by 480. The driver takes the nearest size.
        zbar_video_request_size(video, 1280, 720)
        guard zbar_video_open(video, path) == 0, zbar_negotiate_format(video, nil) == 0,
            zbar_video_enable(video, 1) == 0
        else {
            throw Failure(
                "\(path.printable) is not a camera, or another program is using it",
                remedy: .chooseCamera)
        }
    }

    deinit { zbar_video_destroy(video) }

    func next() throws(Failure) -> Picture? {
        guard let frame = zbar_video_next_image(video) else { throw Failure("the camera has stopped") }
        defer { zbar_image_destroy(frame) }
        guard let grey = zbar_image_convert(frame, greyFormat) else {
            throw Failure("the camera's format is not supported")
        }
        defer { zbar_image_destroy(grey) }
        let width = Int(zbar_image_get_width(grey))
        let height = Int(zbar_image_get_height(grey))
        try Picture.checkSize(width: width, height: height)
        guard zbar_image_get_data_length(grey) >= width * height else {
            throw Failure("the camera sent part of a frame")
        }
        return Picture(
            width: width, height: height,
            pixels: Array(UnsafeRawBufferPointer(start: zbar_image_get_data(grey), count: width * height)))
    }
}

/// Binary PGM pictures in a row, as ffmpeg writes them from any camera or video.
private final class FrameStream: FrameSource {
    private let file: UnsafeMutablePointer<FILE>

    init(_ path: String) throws(Failure) {
        guard let file = fopen(path, "re") else { throw .system("open \(path.printable)") }
        self.file = file
    }

    deinit { fclose(file) }

    func next() throws(Failure) -> Picture? {
        guard let magic = word() else { return nil }
        guard magic == "P5", let width = word().flatMap({ Int($0) }),
            let height = word().flatMap({ Int($0) }), word() == "255"
        else {
            throw Failure("the device is neither a camera nor a stream of 8-bit PGM frames")
        }
        try Picture.checkSize(width: width, height: height)
        var pixels = [UInt8](repeating: 0, count: width * height)
        guard fread(&pixels, 1, width * height, file) == width * height else { return nil }
        return Picture(width: width, height: height, pixels: pixels)
    }

    /// The next word of a header, and the one blank after it.
    private func word() -> String? {
        var word: [UInt8] = []
        while word.count < 32, let byte = UInt8(exactly: fgetc(file)) {
            if byte > UInt8(ascii: " ") { word.append(byte) } else if !word.isEmpty { break }
        }
        return word.isEmpty ? nil : String(decoding: word, as: UTF8.self)
    }
}
