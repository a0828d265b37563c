import Basics
import CGLib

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
        do {
            try checked { g_subprocess_communicate(process.pointer, bytes, nil, &output, &complaint, $0) }
        } catch {
            throw error.failure(to: "run \(command[0].printable)")
        }
        return Outcome(
            succeeded: g_subprocess_get_successful(process.pointer) != 0, output: contents(of: output),
            complaint: String(decoding: contents(of: complaint), as: UTF8.self).trimmed)
    }

    /// Leaves the program running, with `input` (no more than a pipe holds) on its standard input.
    package static func launch(_ command: [String], input: [UInt8] = []) throws(Failure) {
        let process = try spawn(command, silence)
        let pipe = g_subprocess_get_stdin_pipe(process.pointer)
        do {
            try checked {
                input.isEmpty ? 1 : g_output_stream_write_all(pipe, input, gsize(input.count), nil, nil, $0)
            }
            try checked { g_output_stream_close(pipe, nil, $0) }
        } catch {
            throw error.failure(to: "run \(command[0].printable)")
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

    private static let pipes =
        checkem_stdout_pipe | checkem_stderr_pipe
    private static let silence =
        checkem_stdout_silence | checkem_stderr_silence

    private static func spawn(_ command: [String], _ outputFlags: UInt32) throws(Failure) -> Owned<
        OpaquePointer
    > {
        let flags = GSubprocessFlags(rawValue: outputFlags | checkem_stdin_pipe)
        do {
            return Owned(
                try checked { error in command.withCStrings { g_subprocess_newv($0, flags, error) } })
        } catch {
            throw error.failure(to: "run \(command[0].printable)")
        }
    }

    private static func contents(of bytes: OpaquePointer?) -> [UInt8] {
        guard let bytes else { return [] }
        return Array(
            UnsafeRawBufferPointer(start: g_bytes_get_data(bytes, nil), count: Int(g_bytes_get_size(bytes))))
    }
}
