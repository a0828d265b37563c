import Accounts
import Foundation
import TestSupport
import Testing

@Test("A backup that is turned off while it waits for its turn is no failure")
func cancelledJob() throws {
    let desktop = try TestDesktop()
    let monitor = try PopupMonitor(desktop)
    try desktop.store("otpauth://hotp/Acme:ada?secret=\(rfcKey)&counter=0", id: "a")
    try desktop.must(
        "checkem", "backup", "--to", desktop.home + "/Safe", "--password-stdin", input: "correct horse")
    try desktop.must("checkem", "code", "acme")
    let holder = try desktop.start([
        "bash", "-c", "exec 9<~/.local/state/checkem/backup.lock; flock 9; echo held; exec sleep 600",
    ])
    try waitUntil("the lock is held") { holder.out == "held\n" }
    let daemon = try desktop.startDaemon()
    func isJobRunning() throws -> Bool {
        try desktop.run(["pgrep", "--parent", "\(daemon.id)", "--full", "job backup"]).status == 0
    }
    try waitUntil("the job has started", isJobRunning)

    try desktop.writeConfig("")
    try desktop.shell("rm ~/.local/state/checkem/backup-setup.json")
    try desktop.shell("busctl --user call org.checkem.Daemon /org/checkem/Daemon org.checkem.Daemon Reload")
    holder.signal(SIGTERM)
    try waitUntil("the job has ended") { try !isJobRunning() }
    try desktop.passMarker(monitor)
    #expect(monitor.popups(with: "No backup was made").isEmpty)
    #expect(try desktop.status["warnings"] as? [String] == [])
}
