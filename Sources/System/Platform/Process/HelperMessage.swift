import Glibc
import Support

/// What one of our helper programs writes: a line of JSON, and after it as many bytes as the line names.
package enum HelperMessage<Reply: Codable>: Codable {
    case reply(Reply, attachedBytes: Int)
    case failed(Failure)

    package static func send(_ reply: Reply, attaching bytes: [UInt8] = []) throws {
        try Self.reply(reply, attachedBytes: bytes.count).write(followedBy: bytes)
    }

    /// Runs a helper's `work` and exits. If that throws, it sends the failure and exits with 1.
    package static func serve(_ work: () throws -> Void) -> Never {
        // A helper may have to finish its job after whoever started it has gone.
        signal(SIGPIPE, SIG_IGN)
        do {
            try forbidCoreDumps()
            try work()
            exit(0)
        } catch {
            // If this cannot be written either, nobody is listening.
            try? Self.failed(Failure(error)).write(followedBy: [])
            exit(1)
        }
    }

    private func write(followedBy bytes: [UInt8]) throws {
        // Standard error shares the pipe, and a library may have left a line unfinished.
        let line = try "\n" + JSON.encode(self, style: .line) + "\n"
        try Files.write(Array(line.utf8) + bytes, descriptor: STDOUT_FILENO, or: .cannotWriteReply)
    }
}
