import Foundation

/// A run of scripts/desktop that lasts as long as this value.
package struct DesktopSession {
    package static let script = Checkout.root + "/scripts/desktop"

    /// What programs inside it see, and in `SESSION` the id of one of them.
    package private(set) var environment: [String: String] = [:]
    private let child: Child

    package init(options: [String] = [], setUp: String = "") throws {
        // `tail` holds the session open, and lets go if the test runner dies.
        let commands = setUp + "\nSESSION=$$ env -0; echo ready; exec tail --pid=\(getpid()) -f /dev/null"
        child = try Child(
            [Self.script] + options + ["sh", "-ec", commands],
            environment: ProcessInfo.processInfo.environment)
        try waitUntil("the desktop is up: \(child.err)", seconds: 90) { child.out.hasSuffix("\0ready\n") }
        for entry in child.out.split(separator: "\0").dropLast() {
            let name = entry.prefix { $0 != "=" }
            environment[String(name)] = String(entry.dropFirst(name.count + 1))
        }
    }
}
