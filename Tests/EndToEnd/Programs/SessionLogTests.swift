import Accounts
import TestSupport
import Testing

/// A key binding's streams are the session's log. Tests/Trials has the same for the journal.
struct SessionLogTests {
    private let desktop: TestDesktop
    private let account: Account

    init() throws {
        desktop = try TestDesktop()
        account = try Account.lasting()
        try desktop.store(account)
    }

    @Test(arguments: ["collect", "pick acme", "code acme --copy", "code acme --autotype"])
    func aCatchLeavesNoTraceInTheLog(command: String) throws {
        let log = try desktop.shell("checkem \(command) >>~/.xsession-errors 2>&1; cat ~/.xsession-errors")
        #expect(try desktop.caughtCodes == [account.lastingCode])
        #expect(try !log.contains(account.lastingCode))
        #expect(!log.contains(/(?i)quints|collect|acme/))
    }

    @Test func aPipeGetsTheCodeWhileTheLogGetsNoKind() throws {
        #expect(try desktop.shell("checkem code acme --copy 2>~/log | cat") == account.lastingCode)
        #expect(try !desktop.shell("cat ~/log").contains("Quints"))
    }

    @Test(arguments: [
        "code acme >~/out 2>&1", "code acme --copy --json >~/out 2>&1", "collect >~/out 2>~/log",
    ])
    func aCodeThatWasAskedForStillReachesAFile(command: String) throws {
        #expect(try desktop.shell("checkem \(command); cat ~/out").contains(account.lastingCode))
    }
}
