import Accounts
import Foundation
import TestSupport
import Testing

private let password = "correct horse battery"

/// A FUSE mount of `~/server` at `~/share`, which only the programs that are run through it can see.
private struct Share {
    let desktop: TestDesktop
    let server: Child

    static func canBeMounted() throws -> Bool {
        try FileManager.default.fileExists(atPath: "/dev/fuse")
            && Child(["unshare", "--mount", "true"], environment: [:]).wait().status == 0
    }

    init(_ desktop: TestDesktop, options: [String] = []) throws {
        self.desktop = desktop
        try desktop.shell("mkdir -p ~/server ~/share")
        server = try desktop.start(
            ["unshare", "--mount", "bindfs", "-f"] + options + [
                desktop.home + "/server", desktop.home + "/share",
            ])
        try waitUntil("it is mounted") { try readFile("/proc/\(server.id)/mounts").contains("/share ") }
    }

    func command(_ words: String...) -> [String] {
        ["nsenter", "--mount", "--root", "--target", "\(server.id)"] + words
    }
}

@Suite("Folders on shares", .enabled("it needs FUSE and a mount namespace") { try Share.canBeMounted() })
struct ShareTests {
    @Test("A share without modes takes backups and exports, even in a folder whose name ends in a space")
    func withoutModes() throws {
        let desktop = try TestDesktop()
        let share = try Share(desktop, options: ["--chmod-deny"])
        try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
        let folder = desktop.home + "/share/My backups "
        #expect(
            try desktop.run(
                share.command("checkem", "backup", "--to", folder, "--password-stdin"), input: password
            ).status == 0)
        #expect(try desktop.run(share.command("checkem", "backup")).status == 0)
        #expect(
            try desktop.run(
                share.command("checkem", "export", "-o", folder + "/out.json", "--password-stdin"),
                input: password
            ).status == 0)
        #expect(
            try FileManager.default.contentsOfDirectory(atPath: desktop.home + "/server/My backups ").count
                == 3)
    }

    @Test("A share that hangs costs only its own jobs, which say so, and catch up once it is back")
    func hanging() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let share = try Share(desktop)
        func deliver(_ name: String, _ entries: String) throws {
            try writeFile(
                "\(desktop.home)/\(name)",
                desktop.must(Checkout.root + "/Tests/Peers/write_aegis.py", password, input: entries))
        }
        try deliver("server/phone/1.json", "u0 Bank \(rfcKey)")
        for words in [
            ["follow", desktop.home + "/share/phone"], ["backup", "--to", desktop.home + "/share/backups"],
        ] {
            #expect(
                try desktop.run(share.command("checkem") + words + ["--password-stdin"], input: password)
                    .status == 0)
        }
        try desktop.startDaemon(share.command("checkemd"))
        try desktop.givePassword(to: "lock --on")
        share.server.signal(SIGSTOP)
        defer { share.server.signal(SIGCONT) }

        try desktop.must("checkem", "lock")
        #expect(
            try desktop.run(
                share.command("checkem", "unlock", "--password-stdin"), input: TestDesktop.lockPassword
            ).status == 0)
        let lucky = try Account.lasting()
        try desktop.must("checkem", "add", input: lucky.uri)
        try monitor.wait(for: "Acme")
        try monitor.wait(for: "share/backups does not answer")
        try monitor.wait(for: "share/phone does not answer")

        try deliver("server/phone/2.json", "u0 Renamed \(rfcKey)")
        share.server.signal(SIGCONT)
        try waitUntil("it has caught up") { try desktop.listed("issuer") == ["Renamed", "Acme"] }
        try waitUntil("nothing is wrong any more") { try desktop.status["warnings"] as? [String] == [] }
    }
}
