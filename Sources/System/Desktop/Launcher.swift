import Identity
import Platform
import Support

/// Starts programs for the daemon.
package enum Launcher {
    /// Waits for a program, and gives what it printed.
    package static func output(of command: [String], seconds: Int) throws(Failure) -> String {
        let outcome = try Subprocess.run(managed(command), seconds: seconds)
        guard outcome.succeeded else {
            throw Failure(.reported, ["text": outcome.complaint.printable])
                .at(.commandFailed, ["command": command.joined(separator: " ").printable])
        }
        return String(decoding: outcome.output, as: UTF8.self)
    }

    /// Wraps a command to run under the user manager, which has the current `$DISPLAY` and none of our
    /// sandbox.
    private static func managed(_ command: [String]) -> [String] {
        let isManaged = environment("NOTIFY_SOCKET") != nil && Paths.program("systemd-run") != nil
        // The portals take a program's name from its unit, and ask the user in that name.
        let unit = "--unit=app-\(Product.id)@\(UInt64.random(in: 0 ... .max)).service"
        // `--pipe` hands over the streams themselves, so what they carry is in no unit file and no journal.
        return (isManaged ? ["systemd-run", "--user", "--quiet", "--collect", "--pipe", unit, "--"] : [])
            + command
    }

    @MainActor
    package static func launch(
        _ command: [String], input: [UInt8] = [], activationToken: String? = nil,
        failed: @escaping MainLoop.Handler = {}
    ) {
        let ended: @MainActor (Failure?) -> Void = { failure in
            guard let failure else { return }
            Journal.log(.warning, "launch", failure)
            failed()
        }
        // The token lets a window come to the front.
        let variables =
            activationToken.map { ["env", "XDG_ACTIVATION_TOKEN=\($0)", "DESKTOP_STARTUP_ID=\($0)"] } ?? []
        do {
            try Subprocess.launch(managed(variables + command), input: input, ended: ended)
        } catch { ended(error) }
    }
}
