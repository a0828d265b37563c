import Foundation
import Platform
import TestSupport
import Testing

@MainActor
@Suite(.serialized)
struct WatchingTests {
    /// Timers fire in order, so any debouncer that was poked before this one has fired too.
    private func runUntilCalm() {
        var isCalm = false
        let marker = Debouncer { isCalm = true }
        marker.poke()
        withExtendedLifetime(marker) { MainLoop.run { isCalm } }
    }

    @Test("A storm of events is one call")
    func storm() {
        var calls = 0
        let debouncer = Debouncer { calls += 1 }
        for round in 1...2 {
            for _ in 0..<100 { debouncer.poke() }
            #expect(calls == round - 1)
            runUntilCalm()
            #expect(calls == round)
        }
    }

    @Test("A save in place is not read until its writer has finished")
    func slowSave() throws {
        let folder = try Scratch()
        try folder.write("file", "old")
        var seen: [String?] = []
        let watch = try FileWatch(path: folder["file"]) {
            seen.append(try? folder.read("file"))
        } failed: {
            Issue.record($0)
        }
        let writer = try Child(
            [
                "sh", "-c",
                "exec >\(folder["file"]); printf half; until [ -e \(folder["go"]) ]; do sleep 0.01; done; printf ' and half'",
            ],
            environment: ProcessInfo.processInfo.environment)
        try waitUntil("half is written") { try folder.read("file") == "half" }
        for _ in 0..<2 { runUntilCalm() }
        try folder.write("go", "")
        try writer.wait()
        withExtendedLifetime(watch) { for _ in 0..<2 { runUntilCalm() } }
        #expect(seen == ["half and half"])
    }
}
