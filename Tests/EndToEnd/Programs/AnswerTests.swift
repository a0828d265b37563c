import Accounts
import Foundation
import TestSupport
import Testing

/// The daemon answers `checkem code` from its own vault, or leaves it to the command.
struct AnswerTests {
    private let desktop: TestDesktop
    /// Its period outlasts the test, and its code is no GET under `noGets`.
    private let account: Account
    private let noGets = "gets = { ultra-rare = false, rare = false }"
    /// A copy of `checkem` without `checkem-full` beside it, which has a code only if the daemon answers.
    private let alone: String

    init() throws {
        desktop = try TestDesktop()
        account = try Account.lasting("Amazon")
        alone = desktop.home + "/checkem"
        try FileManager.default.copyItem(
            at: URL(filePath: Checkout.programs + "/checkem").resolvingSymlinksInPath(),
            to: URL(filePath: alone))
        try desktop.writeConfig(noGets)
        try desktop.store(account)
    }

    private func isAnswered(under prefix: [String] = []) throws -> Bool {
        let output = try desktop.run(prefix + [alone, "code", "amazon"])
        return try output.status == 0 && output.lines == [desktop.oathtool(account, at: unixNow)]
    }

    @discardableResult
    private func startAnswering() throws -> Child {
        let daemon = try desktop.startDaemon()
        try waitUntil("the daemon answers") { try isAnswered() }
        return daemon
    }

    @Test("A frozen or killed daemon costs nothing but time")
    func absentDaemon() throws {
        #expect(try !isAnswered())
        let daemon = try startAnswering()
        for signal in [SIGSTOP, SIGKILL] {
            kill(daemon.id, signal)
            #expect(try !isAnswered())
            #expect(try desktop.must("checkem", "code", "amazon") == account.lastingCode)
        }
    }

    @Test("A key that another program has just replaced is never answered from the old one")
    func replacedKeys() throws {
        try startAnswering()
        let output = try desktop.start([
            Checkout.root + "/Tests/Peers/replace_keys.py", account.id, alone, "1000",
        ]).wait(seconds: 1200)
        #expect(output.lines == ["0 of 1000 were stale"], "\(output.err)")
    }

    @Test("A caller with other folders or another time is declined")
    func otherSession() throws {
        try startAnswering()
        #expect(try !isAnswered(under: ["env", "XDG_CONFIG_HOME=\(desktop.home)/other"]))
        #expect(try !isAnswered(under: ["faketime", "-f", "+1h"]))
    }

    @Test("Callers that stall, send rubbish or are of another version get nothing, and hold up no popup")
    func badCallers() throws {
        try startAnswering()
        let monitor = try PopupMonitor(desktop)
        let script = """
            import os, socket, time
            def call(message):
                peer = socket.socket(socket.AF_UNIX)
                peer.connect(os.environ["XDG_RUNTIME_DIR"] + "/checkem/socket")
                try:
                    peer.sendall(message)
                    return peer.recv(100)
                except ConnectionError:
                    return b""
            other = b"0.0.1\\n%d\\ncode\\namazon\\0" % time.time()
            print({call(message) for message in [b"", b"half", b"\\xff\\n\\n\\n\\0", b"x" * 10**6, other] * 4})
            """
        let callers = try desktop.start(["/usr/bin/python3", "-c", script])
        try desktop.writeConfig("")
        try desktop.passMarker(monitor)
        #expect(try callers.wait().lines == ["{b''}"])
        try desktop.writeConfig(noGets)
        try waitUntil("it answers again") { try isAnswered() }
    }

    @Test("Nothing is answered once the lock has closed or the keyring has locked", arguments: [true, false])
    func closed(usesLock: Bool) throws {
        if usesLock { try desktop.givePassword(to: "lock --on") }
        try startAnswering()
        if usesLock { try desktop.must("checkem", "lock") } else { try desktop.control("lock") }
        #expect(try !isAnswered())
    }

    @Test("A GET is left to the command, which catches it")
    func get() throws {
        try startAnswering()
        try desktop.writeConfig("")
        #expect(try !isAnswered())
        #expect(try desktop.must("checkem", "code", "amazon") == account.lastingCode)
        #expect(try desktop.caughtCodes == [account.lastingCode])
    }

    @Test("KeePassXC, which may ask about each program, is never answered for")
    func keePassXC() throws {
        try desktop.useKeePassXC()
        try desktop.store(account)
        try desktop.startDaemon()
        try desktop.waitForStatus("accounts", 1)
        #expect(try !isAnswered())
        #expect(try desktop.must("checkem", "code", "amazon") == account.lastingCode)
    }

    @Test("The picker, the search and --json get the same from the daemon as without it")
    func sameAnswers() throws {
        try desktop.store("otpauth://totp/Amazon%20Web%20Services:ada@prod?secret=\(rfcKey)", id: "prod")
        try desktop.store("otpauth://totp/Amazon%20Web%20Services:ada@dev?secret=\(rfcKey)", id: "dev")
        try desktop.start(["checkem", "search-provider"])
        try desktop.must("gdbus", "wait", "--session", "org.checkem.SearchProvider")
        func answers() throws -> [String] {
            try [
                "checkem code amazon --json", "checkem pick --menu 'sort >~/lines' || cat ~/lines",
                "busctl --user call org.checkem.SearchProvider /org/checkem/SearchProvider org.kde.krunner1 Match s 'aws prod'",
            ].map(desktop.shell)
        }
        let own = try answers()
        #expect(own[2].contains("ada@prod") && !own[2].contains("ada@dev"))
        try startAnswering()
        #expect(try answers() == own)
    }
}
