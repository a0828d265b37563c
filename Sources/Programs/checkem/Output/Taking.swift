import Desktop
import Platform
import Support
import Workflows

extension TakenCode {
    /// Returns the seconds until it is cleared, by a process that stays behind for that.
    func copy() throws(Failure) -> Int {
        let until = clearingTime(copiedAt: WallClock.now)
        try Clipboard().copy(code)
        let holder = [
            Paths.ownProgram("checkem") ?? "checkem", HoldClipboard.command.name, "--until", "@\(until)",
        ]
        try Subprocess.launch(holder, input: Array(code.utf8))
        return until - WallClock.now
    }
}
