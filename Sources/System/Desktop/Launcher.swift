import Platform
import Support

/// Starts programs for the daemon.
package enum Launcher {
    /// Through the user manager, which has today's `$DISPLAY` and none of our sandbox.
    @MainActor
    package static func launch(
        _ command: [String], input: [UInt8] = [], failed: @escaping MainLoop.Handler = {}
    ) {
        let isManaged = environment("NOTIFY_SOCKET") != nil && Paths.program("systemd-run") != nil
        // `--pipe` hands over standard input itself, so what it carries is in no unit file and no message.
        let manager = ["systemd-run", "--user", "--quiet", "--collect", "--pipe", "--"]
        let ended: @MainActor (Failure?) -> Void = { failure in
            guard let failure else { return }
            Journal.log(.warning, "launch", failure)
            failed()
        }
        do {
            try Subprocess.launch(isManaged ? manager + command : command, input: input, ended: ended)
        } catch { ended(error) }
    }
}
