import CGLib
import Glibc
import Support

/// Runs other programs, never through a shell.
package enum Subprocess {
    package struct Outcome: Sendable {
        /// The exit status, or nil if a signal ended it.
        package let status: Int?
        package let output: [UInt8]
        /// What it wrote to standard error.
        package let complaint: String

        package var succeeded: Bool { status == 0 }
    }

    /// Waits for the program, and ends one that takes longer than `seconds`. With `sharing`, that descriptor is its
    /// standard input.
    package static func run(_ command: [String], input: [UInt8] = [], sharing: CInt? = nil, seconds: Int = 60)
        throws(Failure)
        -> Outcome
    {
        let process = try spawn(
            command, sharing == nil ? pipes : pipes & ~checkem_stdin_pipe, sharing: sharing)
        defer { g_subprocess_force_exit(process.pointer) }
        return try running(command) { () throws(GLibError) in
            try withTimeLimit(seconds: seconds) { limit throws(GLibError) in
                try communicate(with: process, input: sharing == nil ? input : nil, limit: limit)
            }
        }
    }

    /// Leaves the program running for as long as it likes, and then tells the main loop whether it succeeded.
    package static func launch(
        _ command: [String], input: [UInt8] = [], ended: @escaping @MainActor (Failure?) -> Void
    )
        throws(Failure)
    {
        try Threads(name: "child").run { () throws(Failure) in
            let process = try spawn(command, silence)
            let outcome = try running(command) { () throws(GLibError) in
                try communicate(with: process, input: input, limit: nil)
            }
            guard outcome.succeeded else {
                throw Failure(.commandFailed, ["command": command.joined(separator: " ").printable])
            }
        } then: {
            if case .failure(let error) = $0 { ended(error) } else { ended(nil) }
        }
    }

    /// Starts a program that shares none of our streams, and does not wait for it.
    package static func detach(_ command: [String]) throws(Failure) {
        _ = try spawn(command, checkem_stdout_silence | checkem_stderr_silence)
    }

    typealias Handle = Owned<OpaquePointer>
    private static let pipes = checkem_stdin_pipe | checkem_stdout_pipe | checkem_stderr_pipe
    private static let silence = checkem_stdin_pipe | checkem_stdout_silence | checkem_stderr_silence

    static func spawn(_ command: [String], _ streams: UInt32, sharing: CInt? = nil) throws(Failure) -> Handle
    {
        let launcher: Handle = Owned(g_subprocess_launcher_new(GSubprocessFlags(rawValue: streams)))
        if let sharing {
            g_subprocess_launcher_take_stdin_fd(launcher.pointer, fcntl(sharing, F_DUPFD_CLOEXEC, 0))
        }
        return try running(command) { () throws(GLibError) in
            Owned(
                try checked { error in
                    command.withCStrings { g_subprocess_launcher_spawnv(launcher.pointer, $0, error) }
                })
        }
    }

    private static func communicate(
        with process: Handle, input: [UInt8]?, limit: UnsafeMutablePointer<GCancellable>?
    ) throws(GLibError) -> Outcome {
        let bytes = input.flatMap { g_bytes_new($0, gsize($0.count)) }
        var output: OpaquePointer?
        var complaint: OpaquePointer?
        defer { for owned in [bytes, output, complaint] { g_bytes_unref(owned) } }
        // The blocking form of this call frees its context, and with it meets the hang that `withPrivateContext` avoids.
        let result = withPrivateContext { wait in
            var result: Owned<OpaquePointer>?
            let finished: (OpaquePointer?) -> Void = {
                result = Owned(OpaquePointer(g_object_ref(UnsafeMutableRawPointer($0))))
            }
            g_subprocess_communicate_async(
                process.pointer, bytes, limit,
                { _, result, box in
                    defer { releaseBox(box) }
                    Box<(OpaquePointer?) -> Void>.value(at: box)?(result)
                }, Box<(OpaquePointer?) -> Void>.retain(finished))
            wait { result != nil }
            return result
        }
        try checked {
            g_subprocess_communicate_finish(process.pointer, result?.pointer, &output, &complaint, $0)
        }
        let hasExited = g_subprocess_get_if_exited(process.pointer) != 0
        return Outcome(
            status: hasExited ? Int(g_subprocess_get_exit_status(process.pointer)) : nil,
            output: contents(of: output),
            complaint: String(decoding: contents(of: complaint), as: UTF8.self).trimmed)
    }

    private static func running<Value>(_ command: [String], _ step: () throws(GLibError) -> Value)
        throws(Failure) -> Value
    {
        do { return try step() } catch {
            throw error.failure.at(.cannotRun, ["program": command[0].printable])
        }
    }

    private static func contents(of bytes: OpaquePointer?) -> [UInt8] {
        guard let bytes else { return [] }
        return Array(
            UnsafeRawBufferPointer(start: g_bytes_get_data(bytes, nil), count: Int(g_bytes_get_size(bytes))))
    }
}
