import CGLib
import Glibc
import Support

/// A run of one of our helper programs, which keeps running after this value unless it is stopped.
/// Every call blocks, for a limited time.
package final class HelperProcess<Reply: Codable> {
    private let name: String
    private let process: Owned<OpaquePointer>
    private let output: Owned<UnsafeMutablePointer<GDataInputStream>>
    /// The first line that was no message, such as the loader's complaint of a missing library.
    private var lastWords: String?

    /// Starts the helper. Without `input`, it shares our standard input.
    package convenience init(_ name: String, _ arguments: [String], input: [UInt8]?) throws(Failure) {
        try self.init(name, arguments, hasInput: input != nil)
        if let input { try write(input, isLast: true) }
    }

    /// Starts the helper. With `hasInput`, its input stays open for `write`.
    package init(_ name: String, _ arguments: [String], hasInput: Bool) throws(Failure) {
        self.name = name
        let streams = checkem_stdout_pipe | checkem_stderr_merge
        process = try spawnHelper(
            name, arguments, streams: streams | (hasInput ? checkem_stdin_pipe : checkem_stdin_inherit))
        output = Owned(g_data_input_stream_new(g_subprocess_get_stdout_pipe(process.pointer)))
    }

    /// Returns the next reply, or nil once the helper has exited successfully. A helper that takes too long
    /// is stopped.
    package func next(within seconds: Int) throws(Failure) -> (reply: Reply, attachment: [UInt8])? {
        while let line = try readLine(within: seconds) {
            guard line.hasPrefix("{") else {
                if lastWords == nil && !line.isEmpty { lastWords = line }
                continue
            }
            switch try? JSON.decode(HelperMessage<Reply>.self, from: line) {
            case .reply(let reply, let count) where (0...Limits.importBytes).contains(count):
                return (reply, try read(count: count, within: seconds))
            case .failed(let failure): throw failure
            default: throw .misunderstood(name)
            }
        }
        try waiting(seconds) { limit, error in g_subprocess_wait(process.pointer, limit, error) }
        guard g_subprocess_get_successful(process.pointer) != 0 else {
            guard let lastWords else { throw Failure(.helperCrashed, ["program": name]) }
            throw Failure(.reported, ["text": lastWords.quoted]).at(.helperCrashed, ["program": name])
        }
        return nil
    }

    /// Returns the next reply, and throws if there is none.
    package func answer(within seconds: Int) throws(Failure) -> (reply: Reply, attachment: [UInt8]) {
        guard let answer = try next(within: seconds) else { throw .misunderstood(name) }
        return answer
    }

    package var isRunning: Bool { g_subprocess_get_identifier(process.pointer) != nil }

    package func stop() { g_subprocess_force_exit(process.pointer) }

    package func write(_ bytes: [UInt8], isLast: Bool) throws(Failure) {
        let pipe = g_subprocess_get_stdin_pipe(process.pointer)
        let secondsToRead = 20
        do {
            try waiting(secondsToRead) { limit, error in
                // A larger write could block after the pipe was found ready, and the timeout could not
                // interrupt it.
                let pieces = stride(from: 0, to: bytes.count, by: Int(PIPE_BUF))
                let isWritten = pieces.allSatisfy { start in
                    let piece = Array(bytes[start...].prefix(Int(PIPE_BUF)))
                    return g_output_stream_write_all(pipe, piece, gsize(piece.count), nil, limit, error) != 0
                }
                guard isWritten else { return gboolean(0) }
                return isLast ? g_output_stream_close(pipe, limit, error) : 1
            }
        } catch {
            // A helper that ended before it had read everything may have said why.
            _ = try next(within: secondsToRead)
            throw error
        }
    }

    private func readLine(within seconds: Int) throws(Failure) -> String? {
        try waiting(seconds) { limit, error in
            String(taking: g_data_input_stream_read_line(output.pointer, nil, limit, error))
        }
    }

    private func read(count: Int, within seconds: Int) throws(Failure) -> [UInt8] {
        guard count > 0 else { return [] }
        var bytes = [UInt8](repeating: 0, count: count)
        var filled: gsize = 0
        let stream = output.raw.assumingMemoryBound(to: GInputStream.self)
        try waiting(seconds) { limit, error in
            g_input_stream_read_all(stream, &bytes, gsize(count), &filled, limit, error)
        }
        guard filled == count else { throw .misunderstood(name) }
        return bytes
    }

    @discardableResult
    private func waiting<Value>(
        _ seconds: Int, _ call: (UnsafeMutablePointer<GCancellable>, GErrorSlot) -> Value
    ) throws(Failure) -> Value {
        do {
            return try withTimeLimit(seconds: seconds) { limit throws(GLibError) in
                try checked { .some(call(limit, $0)) }
            }
        } catch {
            if error.isTimeout { stop() }
            throw error.failure.at(name)
        }
    }
}

func spawnHelper(_ name: String, _ arguments: [String], streams: UInt32) throws(Failure) -> Owned<
    OpaquePointer
> {
    guard let path = Paths.ownProgram(name) else { throw Failure(.helperMissing, ["program": name]) }
    return try Subprocess.spawn([path] + arguments, streams)
}

extension Failure {
    package static func misunderstood(_ helper: String) -> Failure {
        Failure(.helperMisunderstood, ["program": helper])
    }
}
