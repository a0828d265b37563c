// Unpacks the zip archive on standard input to standard output, as ZipHelper describes.

import Glibc
import Helpers
import Platform
import Support

typealias Output = HelperMessage<ZipHelper.Reply>

func unpack(_ archive: UnsafeRawBufferPointer, password: String?) throws {
    var reader = try ZipReader(archive, password: password)
    do {
        var headers: [ZipHelper.Header] = []
        var contents: [UInt8] = []
        while let file = try reader.next() {
            headers.append(
                ZipHelper.Header(name: file.name, wasEncrypted: file.wasEncrypted, size: file.bytes.count))
            contents += file.bytes
        }
        try Output.send(.files(headers), attaching: contents)
    } catch is ZipReader.Locked {
        try Output.send(.locked)
    }
}

guard isatty(STDIN_FILENO) == 0 else {
    print("checkem-unzip opens archives for checkem, and is not for running by hand")
    exit(2)
}
// libarchive gives names in the locale's encoding.
setlocale(LC_CTYPE, "C.UTF-8")
limitResources(mebibytes: 512, processorSeconds: 60)
Output.serve {
    let roomForRequest = 1 << 20
    let input = try Files.readInput(
        limit: Limits.importBytes + roomForRequest, or: .cannotReadArchive, tooLarge: .archiveTooLarge)
    let line = input.prefix { $0 != UInt8(ascii: "\n") }
    let request = try JSON.decode(ZipHelper.Request.self, from: String(decoding: line, as: UTF8.self))
    try input.dropFirst(line.count + 1).withUnsafeBytes { try unpack($0, password: request.password) }
}
