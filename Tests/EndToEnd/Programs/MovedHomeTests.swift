import Foundation
import TestSupport
import Testing

@Test("Backups go on under their password when the home folder has moved to a new machine")
func movedHome() throws {
    let desktop = try TestDesktop()
    try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
    try desktop.must(
        "checkem", "backup", "--to", desktop.home + "/Safe", "--password-stdin", input: "correct horse")
    try writeFile(desktop.home + "/.local/state/checkem/installation", "another machine")

    try desktop.must("checkem", "rename", "acme", "--name", "bob")
    try desktop.must("checkem", "backup")
    let names = try FileManager.default.contentsOfDirectory(atPath: desktop.home + "/Safe").flatMap {
        try desktop.entries(ofBackup: "\(desktop.home)/Safe/\($0)").compactMap { $0["name"] as? String }
    }
    #expect(names.sorted() == ["ada", "bob"])
}
