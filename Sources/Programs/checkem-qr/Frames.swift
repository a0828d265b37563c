import Glibc
import Support

protocol FrameSource {
    /// Waits for the next frame; nil when there will be no more.
    func next() throws(Failure) -> Picture?
}

/// A Video4Linux camera, or a file or pipe of frames. Without a path, whichever camera works.
func frames(from path: String?) throws(Failure) -> any FrameSource {
    guard let path else { return try VideoNode.firstWorkingCamera() }
    var status = stat()
    guard stat(path, &status) == 0 else { throw .cannotOpenCamera(path) }
    return status.st_mode & S_IFMT == S_IFCHR ? try Camera(path) : try FrameStream(path)
}

/// Binary PGM pictures in a row, as ffmpeg writes them from any camera or video.
private final class FrameStream: FrameSource {
    private let file: UnsafeMutablePointer<FILE>

    init(_ path: String) throws(Failure) {
        guard let file = fopen(path, "re") else { throw .system(.cannotOpen, path: path) }
        self.file = file
    }

    deinit { fclose(file) }

    func next() throws(Failure) -> Picture? {
        guard let magic = word() else { return nil }
        guard magic == "P5", let width = word().flatMap({ Int($0) }),
            let height = word().flatMap({ Int($0) }), word() == "255"
        else {
            throw Failure(.notFrameStream)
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
