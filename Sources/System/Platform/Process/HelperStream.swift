import CGLib
import Support

/// A run of a helper program that reports as things happen, without ever blocking the main loop. It is
/// ended with this value.
@MainActor
package final class HelperStream<Reply: Codable> {
    private let process: Owned<OpaquePointer>
    private let output: Owned<UnsafeMutablePointer<GDataInputStream>>
    private let heard: @MainActor (Reply?) -> Void

    /// Starts the helper. `heard` gets each reply, and nil if the helper ends or fails.
    package init(_ name: String, _ arguments: [String], heard: @escaping @MainActor (Reply?) -> Void)
        throws(Failure)
    {
        process = try spawnHelper(
            name, arguments, streams: checkem_stdin_pipe | checkem_stdout_pipe | checkem_stderr_silence)
        output = Owned(g_data_input_stream_new(g_subprocess_get_stdout_pipe(process.pointer)))
        self.heard = heard
        readOn()
    }

    deinit { g_subprocess_force_exit(process.pointer) }

    /// Sends the helper one byte. A failed write is ignored, since the caller notices the missing answer.
    package func poke() {
        let pipe = OpaquePointer(g_subprocess_get_stdin_pipe(process.pointer))
        g_pollable_output_stream_write_nonblocking(pipe, "\n", 1, nil, nil)
    }

    private func readOn() {
        let receive: @MainActor (String?) -> Void = { [weak self] in self?.take($0) }
        g_data_input_stream_read_line_async(
            output.pointer, G_PRIORITY_DEFAULT, nil,
            { stream, result, box in
                defer { releaseBox(box) }
                let stream = UnsafeMutableRawPointer(stream)?.assumingMemoryBound(to: GDataInputStream.self)
                let line = String(taking: g_data_input_stream_read_line_finish(stream, result, nil, nil))
                Box<@MainActor (String?) -> Void>.value(at: box)?(line)
            }, Box<@MainActor (String?) -> Void>.retain(receive))
    }

    private func take(_ line: String?) {
        guard line != "" else { return readOn() }
        guard let line, case .reply(let reply, _) = try? JSON.decode(HelperMessage<Reply>.self, from: line)
        else { return heard(nil) }
        readOn()
        heard(reply)
    }
}
