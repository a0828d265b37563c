import Accounts
import Config
import Foundation
import Gets
import TestSupport

extension TestDesktop {
    var status: [String: Any] { get throws { try checkem("status", "--json").object } }

    /// Returns once it is on the bus.
    @discardableResult
    func startDaemon(_ command: [String] = ["checkemd"]) throws -> Child {
        let daemon = try start(command)
        try waitForStatus("running", true)
        return daemon
    }

    /// Waits until the field has this value and no search is under way.
    func waitForStatus<Value: Equatable>(_ field: String, _ value: Value) throws {
        var last: [String: Any] = [:]
        try waitUntil("\(field) is \(value): \(last)") {
            last = try status
            return last[field] as? Value == value && last["searching"] as? Bool == false
        }
    }

    func listed(_ field: String) throws -> [String] {
        try checkem("list", "--json").rows.map { "\($0[field] ?? "")" }
    }

    var caughtCodes: [String] {
        get throws {
            (try checkem("collection", "--json").object["catches"] as? [[String: Any]] ?? []).compactMap {
                $0["code"] as? String
            }
        }
    }

    /// An encrypted backup's entries, by a reader that is not ours.
    func entries(ofBackup path: String, password: String = "correct horse") throws -> [[String: Any]] {
        let output = try run([Checkout.root + "/Tests/Peers/read_aegis.py", path], input: password)
        guard output.status == 0 else { throw TestFailure("cannot open \(path): \(output.err)") }
        return output.rows
    }

    var clipboard: String { get throws { try run(["xclip", "-selection", "clipboard", "-out"]).out } }

    /// Stores an account whose GET is live, and waits for its popup. Popups are sent in order, so any that
    /// was going to come before this one has come.
    func passMarker(_ monitor: PopupMonitor) throws {
        let name = "Marker-\(UUID().uuidString.filter(\.isLetter))"
        try store(.lasting(name))
        try monitor.wait(for: name)
    }

    /// Returns once the daemon has read gets.toml.
    func reloadDaemon() throws {
        let name = "org.checkem.Daemon"
        try must("busctl", "--user", "call", name, "/org/checkem/Daemon", name, "Reload")
    }

    /// Has the running daemon schedule an ultra-rare GET that is still at least five seconds away, and returns
    /// when that is. The config counts that code and its neighbours alone, `codes` in all, so no other GET comes by
    /// chance.
    func scheduleGet(period: Int, codes: Int = 1, settings: String = "") throws -> (
        account: Account, instant: Int
    ) {
        let account = try Account(uri: "otpauth://totp/Acme:ada?secret=\(rfcKey)&period=\(period)")
        // A busy machine can use up the lead, and then gets a longer one.
        for lead in [10, 20, 30] {
            let instant = (unixNow + lead + period) / period * period
            let first = Int(try account.code(at: instant)) ?? 0
            let counted = (first..<first + codes).map { String(format: "%06d", $0 % 1_000_000) }
            try writeConfig(
                """
                gets = { ultra-rare = false, rare = false }
                custom = [{ name = 'mine', codes = \(counted) }]
                \(settings)
                """)
            try reloadDaemon()
            try store(account.storedURI, id: "coming")
            try waitForStatus("accounts", 1)
            if unixNow + 5 < instant { return (account, instant) }
        }
        throw TestFailure("the daemon did not schedule a GET in time")
    }
}

extension String {
    /// Each number in it, whole. A code can be part of a longer number or of a fraction by chance.
    var numbers: [String] { matches(of: /[0-9]+(?:\.[0-9]+)?/).map { String($0.output) } }
}

private let defaultGets = GetTable(Config().enabledKinds)

extension Account {
    /// A GET that begins at `time` and outlasts any test, however slow the machine: its period is `time` itself.
    static func lasting(_ issuer: String = "Acme", kind: String = "quints", from time: Int = unixNow - 1)
        throws -> Account
    {
        while true {
            let account = try lucky(issuer, kinds: [kind], at: time, period: time)
            // A tenth of quints are something rarer, and the code before must be no GET at all.
            let before = try account.code(at: 0)
            let code = try account.code(at: time)
            // So long a code sees every time of day, and one that reads as a time would be a "clock".
            let isClock = [before, code].contains { $0.contains(/^([01]\d|2[0-3])[0-5]\d[0-5]\d$/) }
            let isPlainBefore = Set(before).count > 3 && defaultGets.kind(of: before) == nil
            let isNothingRarer = kind != "quints" || Set(code).count == 2 && !code.contains("0")
            if isPlainBefore && isNothingRarer && !isClock { return account }
        }
    }

    var lastingCode: String { get throws { try code(at: credential.period) } }
}

/// RFC 6238's SHA-1 key, whose six-digit code at second 59 is 287082.
let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

/// Goes before a command that must be bound by files' permissions, as root is not.
let heedingPermissions = getuid() == 0 ? ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] : []
