import CGLib
import Support

/// Runs other programs, never through a shell.
package enum Subprocess {
    package struct Outcome: Sendable {
        package let succeeded: Bool
        package let output: [UInt8]
        /// What it wrote to standard error.
        package let complaint: String
    }

    /// Waits for the program. One that leaves a child behind, as clipboard tools do, must not be
    /// `capturing`: the child would hold the pipes open.
    package static func run(_ command: [String], input: [UInt8] = [], capturing: Bool = true) throws(Failure)
        -> Outcome
    {
        let process = try spawn(command, capturing ? pipes : silence)
        let bytes = g_bytes_new(input, gsize(input.count))
        var (output, complaint): (OpaquePointer?, OpaquePointer?)
        defer { for owned in [bytes, output, complaint] { g_bytes_unref(owned) } }
        try running(command) { () throws(GLibError) in
            _ = try checked { g_subprocess_communicate(process.pointer, bytes, nil, &output, &complaint, $0) }
        }
        return Outcome(
            succeeded: g_subprocess_get_successful(process.pointer) != 0, output: contents(of: output),
            complaint: String(decoding: contents(of: complaint), as: UTF8.self).trimmed)
    }

    /// Leaves the program running, with `input` (no more than a pipe holds) on its standard input.
    package static func launch(_ command: [String], input: [UInt8] = []) throws(Failure) {
        let process = try spawn(command, silence)
        let pipe = g_subprocess_get_stdin_pipe(process.pointer)
        try running(command) { () throws(GLibError) in
            try checked {
                input.isEmpty ? 1 : g_output_stream_write_all(pipe, input, gsize(input.count), nil, nil, $0)
            }
            try checked { g_output_stream_close(pipe, nil, $0) }
        }
    }

    /// The same, and tells the main loop whether the program succeeded once it has ended.
    package static func launch(
        _ command: [String], input: [UInt8] = [], ended: @escaping @MainActor (Failure?) -> Void
    )
        throws(Failure)
    {
        try Threads(name: "child").run {
            let failure: Failure?
            do throws(Failure) {
                let outcome = try run(command, input: input, capturing: false)
                failure =
                    outcome.succeeded ? nil : Failure("\(command.joined(separator: " ").printable) failed")
            } catch {
                failure = error
            }
            MainLoop.post { ended(failure) }
        }
    }

    /// Hands over the program's lines as they come, until it ends or `wantsMore` says no. It shares our
    /// standard input.
    package static func readLines(of command: [String], wantsMore: (String) throws(Failure) -> Bool)
        throws(Failure)
    {
        let process = try spawn(command, checkem_stdin_inherit | checkem_stdout_pipe | checkem_stderr_silence)
        defer { g_subprocess_force_exit(process.pointer) }
        let lines = Owned(g_data_input_stream_new(g_subprocess_get_stdout_pipe(process.pointer)))
        func nextLine() throws(GLibError) -> String? {
            try checked { .some(String(taking: g_data_input_stream_read_line(lines.pointer, nil, nil, $0))) }
        }
        while let line = try running(command, nextLine) {
            guard try wantsMore(line) else { return }
        }
        try running(command) { () throws(GLibError) in
            _ = try checked { g_subprocess_wait_check(process.pointer, nil, $0) }
        }
    }

    private typealias Handle = Owned<OpaquePointer>
    private static let pipes = checkem_stdin_pipe | checkem_stdout_pipe | checkem_stderr_pipe
    private static let silence = checkem_stdin_pipe | checkem_stdout_silence | checkem_stderr_silence

    private static func spawn(_ command: [String], _ streams: UInt32) throws(Failure) -> Handle {
        let flags = GSubprocessFlags(rawValue: streams)
        return try running(command) { () throws(GLibError) in
            Owned(try checked { error in command.withCStrings { g_subprocess_newv($0, flags, error) } })
        }
    }

    private static func running<Value>(_ command: [String], _ step: () throws(GLibError) -> Value)
        throws(Failure) -> Value
    {
        do { return try step() } catch { throw error.failure(to: "run \(command[0].printable)") }
    }

    private static func contents(of bytes: OpaquePointer?) -> [UInt8] {
        guard let bytes else { return [] }
        return Array(
            UnsafeRawBufferPointer(start: g_bytes_get_data(bytes, nil), count: Int(g_bytes_get_size(bytes))))
    }
}
