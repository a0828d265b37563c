import Foundation

package struct TestFailure: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// Waits until `condition` holds. The limit only ends a test that would hang.
package func waitUntil(
    _ what: @autoclosure () -> String, seconds: Double = 40, _ condition: () throws -> Bool
) throws {
    let start = ContinuousClock.now
    var pause: UInt32 = 2000
    while try !condition() {
        guard start.duration(to: .now) < .seconds(seconds) else {
            throw TestFailure("gave up waiting until \(what())")
        }
        usleep(pause)
        pause = min(pause * 2, 40_000)
    }
}

package func waitFor<Value>(
    _ what: @autoclosure () -> String, seconds: Double = 40, _ find: () throws -> Value?
) throws -> Value {
    var found: Value?
    try waitUntil(what(), seconds: seconds) {
        found = try find()
        return found != nil
    }
    guard let found else { throw TestFailure(what()) }
    return found
}

package var unixNow: Int { Int(Date().timeIntervalSince1970) }
