import Access
import Accounts
import Testing

/// One line of the table in docs/security.md. A closed lock and a lock that is off are the same in every line.
private struct Line {
    let request: AccessRequest
    let stale: AccessPolicy.Verdict
    let shared: AccessPolicy.Verdict
}

private let table = [
    Line(request: .names, stale: .allowed, shared: .hidden),
    Line(request: .searchedNames, stale: .allowed, shared: .allowed),
    Line(request: .code, stale: .allowed, shared: .hidden),
    Line(request: .secret, stale: .needsFreshPassword, shared: .hidden),
    Line(request: .getTime(candidates: 0), stale: .needsFreshPassword, shared: .hidden),
    Line(request: .getTime(candidates: 1), stale: .needsFreshPassword, shared: .hidden),
    Line(request: .getTime(candidates: 99), stale: .needsFreshPassword, shared: .hidden),
    Line(request: .getTime(candidates: 100), stale: .allowed, shared: .allowed),
    Line(request: .destruction, stale: .needsFreshPassword, shared: .allowed),
]

@Suite struct AccessPolicyTests {
    @Test("Each request gets the table's verdict", arguments: table)
    fileprivate func verdicts(line: Line) {
        func verdict(_ lock: LockState, fresh: Bool, shared: Bool) -> AccessPolicy.Verdict {
            AccessPolicy(lock: lock, isPasswordFresh: fresh).verdict(on: line.request, isSeenByOthers: shared)
        }
        for fresh in [true, false] {
            #expect(verdict(.closed, fresh: fresh, shared: false) == .needsUnlocking)
            #expect(verdict(.closed, fresh: fresh, shared: true) == .needsUnlocking)
            #expect(verdict(.off, fresh: fresh, shared: false) == .allowed)
            #expect(verdict(.off, fresh: fresh, shared: true) == line.shared)
        }
        #expect(verdict(.open, fresh: true, shared: false) == .allowed)
        #expect(verdict(.open, fresh: false, shared: false) == line.stale)
        #expect(verdict(.open, fresh: true, shared: true) == line.shared)
        // No password is asked for something that would then be hidden.
        #expect(verdict(.open, fresh: false, shared: true) == (line.shared == .hidden ? .hidden : line.stale))
    }

    @Test(
        "A timed code is a secret from the one after the next",
        arguments: [(0, AccessRequest.code), (60, .code), (90, .code), (119, .code), (120, .secret)])
    func timedCodes(time: Int, expected: AccessRequest) throws {
        let account = try Account(uri: "otpauth://totp/Acme?secret=GEZDGNBVGY3TQOJQ")
        for now in [60, 89] {
            #expect(AccessRequest.code(of: account.credential, at: time, now: now) == expected)
        }
    }

    @Test("A HOTP code that is not spent is a secret")
    func countedCodes() throws {
        let account = try Account(uri: "otpauth://hotp/Acme?secret=GEZDGNBVGY3TQOJQ&counter=1")
        #expect(AccessRequest.code(of: account.credential, at: 60, now: 60) == .secret)
    }

    @Test(
        "A password is fresh for a minute, and not before it was given",
        arguments: [(999, false), (1000, true), (1059, true), (1060, false)])
    func freshness(now: Int, expected: Bool) {
        #expect(UnlockPeriod(start: 1000, seconds: 0).isFresh(at: now) == expected)
    }

    @Test(
        "The lock is open until its time is up",
        arguments: [(1000, true), (1299, true), (1300, false)])
    func period(now: Int, expected: Bool) {
        #expect(UnlockPeriod(start: 1000, seconds: 300).holds(at: now) == expected)
    }
}
