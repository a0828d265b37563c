import CXSync
import Glibc

/// Reports whether the user is idle for as long as the X server tells of it.
@Sendable
func followXIdleness(seconds: Int, report: @escaping @Sendable (Bool) -> Void) {
    guard let display = XOpenDisplay(nil) else { return }
    defer { XCloseDisplay(display) }
    guard let counter = idleCounter(of: display) else { return }
    var milliseconds = XSyncValue()
    while XSyncQueryCounter(display, counter, &milliseconds) != 0 {
        let secondsToGo = milliseconds.hi == 0 ? seconds - Int(milliseconds.lo / 1000) : 0
        report(secondsToGo <= 0)
        sleep(UInt32(max(1, secondsToGo)))
    }
}

private func idleCounter(of display: OpaquePointer) -> XSyncCounter? {
    var major: CInt = 0
    var minor: CInt = 0
    var count: CInt = 0
    guard XSyncInitialize(display, &major, &minor) != 0, let list = XSyncListSystemCounters(display, &count)
    else { return nil }
    defer { XSyncFreeSystemCounterList(list) }
    return UnsafeBufferPointer(start: list, count: Int(count)).first {
        String(cString: $0.name) == "IDLETIME"
    }?.counter
}
