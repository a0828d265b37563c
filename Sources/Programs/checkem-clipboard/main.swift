import Glibc
import Helpers
import Platform
import Support

typealias Answer = HelperMessage<ClipboardHelper.Reply>

/// How long a job may take before an alarm signal ends the process. The display libraries would wait for ever
/// on a frozen server.
let secondsForAJob: UInt32 = 40
let endingSignals = [SIGTERM, SIGINT, SIGHUP]

/// Serves pastes until `clearingTime`, or until the clock is set back, the lock closes or the process is told to
/// end. Returns whether the code is still on the clipboard.
@MainActor
func copy(_ code: [UInt8], to selection: any Selection, until clearingTime: Int) throws -> Bool {
    let start = WallClock.now
    var isEnding = false
    let signals = endingSignals.map { MainLoop.onSignal($0) { isEnding = true } }
    let timer = try Alarm {}
    try timer.set(to: clearingTime)
    let lock = try LockWatch(Locations()) {}
    let wasOpen = lock.isOpen
    defer { withExtendedLifetime((signals, timer)) {} }

    try selection.offer(secret: code)
    // Whoever asked may have been interrupted, and the code must be cleared all the same.
    try? Answer.send(.copied)
    alarm(UInt32(clamping: max(0, clearingTime - start)) &+ secondsForAJob)
    try selection.serve {
        let hasLockClosed = wasOpen && !lock.isOpen
        return isEnding || hasLockClosed || WallClock.now < start || WallClock.now >= clearingTime
    }
    alarm(secondsForAJob)
    return try selection.stillHolds(secret: code)
}

@MainActor
func answer(_ request: ClipboardHelper.Request, clearingTime: Int) throws {
    // Start a new session, to outlive the terminal. That fails only where we lead a group already.
    setsid()
    alarm(secondsForAJob)
    var contents = try Files.readInput(or: .cannotReadInput, tooLarge: .inputTooLarge)
    let selection = try openSelection()
    switch request {
    case .check: try Answer.send(.route(selection.route))
    case .copy:
        // systemd sends its signal twice, and the second must not cut the clearing short.
        let ignored = endingSignals.map { MainLoop.onSignal($0) {} }
        defer { withExtendedLifetime(ignored) {} }
        guard try copy(contents, to: selection, until: clearingTime) else { return }
        contents = []
        try selection.clear()
    case .paste: try Answer.send(.pasted, attaching: selection.paste())
    case .clear:
        guard try selection.holds(contents) else { return try Answer.send(.cleared(false)) }
        try selection.clear { try Answer.send(.cleared(true)) }
    }
}

let arguments = CommandLine.arguments.dropFirst()
let clearingTime = Int(arguments.dropFirst().first ?? "0")
guard let request = arguments.first.flatMap(ClipboardHelper.Request.init), let clearingTime,
    Limits.times.contains(clearingTime)
else {
    print("checkem-clipboard copies and pastes for checkem, and is not for running by hand")
    exit(2)
}
Answer.serve { try answer(request, clearingTime: clearingTime) }
