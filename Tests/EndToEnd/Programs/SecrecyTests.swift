import Accounts
import Foundation
import TestSupport
import Testing

@Suite("Secrecy")
struct SecrecyTests {
    @Test("No key, code or coming kind is in the daemon's log, its files or its replies")
    func leaks() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let instant = unixNow + 280
        let coming = try Account.lasting("Coming", kind: "pyramid", from: instant)
        let live = try Account.lasting("Live")
        let daemon = try desktop.startDaemon()
        for account in [coming, live] { try desktop.store(account) }
        try monitor.wait(for: "A GET is coming")
        try monitor.wait(for: live.lastingCode)

        // Nor does a file that was written for the heads-up, whose time stamp would tell the GET's.
        #expect(try desktop.shell("wc -l <$XDG_RUNTIME_DIR/checkem/announced") == "1")

        // The remembered config names every kind, whichever is coming.
        let endpoint = "org.checkem.Daemon /org/checkem/Daemon"
        let evidence =
            try daemon.err
            + desktop.shell(
                """
                busctl --user introspect \(endpoint); busctl --user call \(endpoint) org.checkem.Daemon Status
                checkem status; checkem status --json
                find ~ $XDG_RUNTIME_DIR -type f -not -path '*/keyrings/*' -not -name last-good.toml -print -exec strings {} +
                """)
        #expect(evidence.contains("checkem/announced"))
        #expect(evidence.contains("1 GET scheduled"))
        let secrets = [coming, live].map(\.credential.key.base32)
        for forbidden in secrets + ["pyramid", "\(instant)", "Coming"] {
            #expect(!evidence.lowercased().contains(forbidden.lowercased()))
        }
        #expect(try Set(evidence.numbers).isDisjoint(with: [coming.lastingCode, live.lastingCode]))
    }

    @Test("Keys are in locked memory that no core dump gets, and are gone once the keyring locks")
    func memory() throws {
        let desktop = try TestDesktop()
        var random = SeededRandom(seed: 77)
        let account = try random.account()
        try desktop.store(account)
        let daemon = try desktop.startDaemon()
        try desktop.waitForStatus("accounts", 1)
        let key = account.credential.key.withBytes { Data($0) }
        // A thread wipes its stack a moment after it has handed in its result.
        var holders: [String] = []
        try waitUntil("the key is in locked memory alone: \(holders)") {
            holders = try regions(of: daemon, holding: key)
            return !holders.isEmpty && holders.allSatisfy { $0.contains(" lo") && $0.contains(" dd") }
        }
        #expect(try readFile("/proc/\(daemon.id)/limits").contains(/Max core file size +0 +0/))

        try desktop.control("lock")
        try desktop.waitForStatus("keyring", "locked")
        try waitUntil("the key is wiped") { try regions(of: daemon, holding: key).isEmpty }
        #expect(try regions(of: daemon, holding: Data(account.credential.key.base32.utf8)) == [])
    }

    /// The `VmFlags` of each writable mapping in which `bytes` occur.
    private func regions(of process: Child, holding bytes: Data) throws -> [String] {
        let memory = try #require(FileHandle(forReadingAtPath: "/proc/\(process.id)/mem"))
        return try readFile("/proc/\(process.id)/smaps").matches(of: /(\w+)-(\w+) rw(?s:.*?)VmFlags:(.*)/)
            .compactMap { match in
                let start = UInt64(match.1, radix: 16) ?? 0
                let end = UInt64(match.2, radix: 16) ?? 0
                try memory.seek(toOffset: start)
                // A thread's stack can go away meanwhile.
                return (try? memory.read(upToCount: Int(end - start)))?.range(of: bytes) == nil
                    ? nil : String(match.3)
            }
    }
}
