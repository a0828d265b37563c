import Foundation

/// A temporary folder that goes with this value.
package final class Scratch {
    package let path: String = NSTemporaryDirectory() + "checkem-test-" + UUID().uuidString

    package init() throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    package subscript(name: String) -> String { "\(path)/\(name)" }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String {
        try writeFile(self[name], text)
        return self[name]
    }

    package func read(_ name: String) throws -> String { try readFile(self[name]) }
}

/// A file that is missing is an error, so that a test of what it lacks cannot pass on nothing.
package func readFile(_ path: String) throws -> String {
    String(decoding: try FileHandle(forReadingFrom: URL(filePath: path)).readToEnd() ?? Data(), as: UTF8.self)
}

/// In place, creating folders on the way.
package func writeFile(_ path: String, _ text: String) throws {
    try FileManager.default.createDirectory(
        at: URL(filePath: path).deletingLastPathComponent(), withIntermediateDirectories: true)
    // With Foundation's own descriptor, a program that another test starts meanwhile would keep the file open
    // for writing. A watcher would then wait for the end of the save, and a script could not be run.
    let descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw TestFailure("cannot write \(path): error \(errno)") }
    defer { close(descriptor) }
    try FileHandle(fileDescriptor: descriptor).write(contentsOf: Data(text.utf8))
}

package enum Checkout {
    package static let root: String = (0..<3).reduce(URL(filePath: #filePath)) { url, _ in
        url.deletingLastPathComponent()
    }.path

    /// Where the programs under test are: beside the test runner, unless `$CHECKEM_PROGRAMS` says otherwise.
    package static let programs: String =
        ProcessInfo.processInfo.environment["CHECKEM_PROGRAMS"]
        ?? URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path

    /// Compiles the translations beside the programs, which SwiftPM does not do. It happens once in a run.
    package static func compileCatalogues() throws { try catalogues.get() }

    private static let catalogues = Result {
        try TestDesktop().must(root + "/scripts/catalogues.py", programs)
    }.map { _ in }
}
