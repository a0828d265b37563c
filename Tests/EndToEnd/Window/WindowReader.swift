import Foundation
import TestSupport

/// All that our windows show at one moment, as lines of "role: name" or "holds: text".
struct Reading: Decodable {
    /// The newest comes last.
    let windows: [[String]]
    /// Whether keys would reach the newest window.
    let hasFocus: Bool

    var text: String { windows.joined().joined(separator: "\n") }

    /// Whether the newest window takes keys, and has a line that starts with this regular expression.
    func shows(_ name: String) -> Bool {
        let matches = { (line: String) in line.range(of: "^(\(name))", options: .regularExpression) != nil }
        return hasFocus && windows.last?.contains(where: matches) == true
    }
}

/// Reads every window with Tests/Peers/read_windows.py, which is quick enough to do after each key.
final class WindowReader {
    private let folder: Scratch
    private let requests: FileHandle
    private let child: Child

    init(_ desktop: TestDesktop) throws {
        folder = try Scratch()
        try desktop.must("mkfifo", folder["requests"])
        requests = try FileHandle(forUpdating: URL(fileURLWithPath: folder["requests"]))
        child = try desktop.start([
            "sh", "-c", #"exec "$0" "$1" <"$2""#, Checkout.root + "/Tests/Peers/read_windows.py",
            folder["answer"], folder["requests"],
        ])
    }

    func read() throws -> Reading { try ask("read") }
    func click(_ name: String) throws { _ = try ask("click \(name)") }

    private func ask(_ request: String) throws -> Reading {
        try requests.write(contentsOf: Data((request + "\n").utf8))
        let answer = try waitFor("\"\(request)\" is answered", seconds: 60) {
            guard child.isRunning else { throw TestFailure(child.err) }
            return FileManager.default.contents(atPath: folder["answer"])
        }
        try FileManager.default.removeItem(atPath: folder["answer"])
        return try JSONDecoder().decode(Reading.self, from: answer)
    }
}
