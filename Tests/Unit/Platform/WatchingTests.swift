import Foundation
import Platform
import TestSupport
import Testing

@MainActor
@Suite(.serialized)
struct WatchingTests {
    /// Waits for a debouncer of its own. Timers fire in order, so any debouncer that was poked before this
    /// one has fired too.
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

    @Test(
        "A save is noticed after the folder was replaced, while a shell is still in the old one",
        arguments: [
            ["rm -r d", "mkdir d"], ["rm d/file", "rmdir d", "mkdir d"], ["rm -r d", "mkdir e; ln -s e d"],
            ["rm -r d; touch d", "rm d; mkdir d"], ["mv d old", "mkdir d"],
            ["rm d/file", "mkdir e; mv -T e d"],
        ])
    func replacedFolder(steps: [String]) throws {
        let folder = try Scratch()
        try folder.write("d/file", "old")
        let held = open(folder["d"], O_RDONLY | O_CLOEXEC)
        defer { close(held) }
        var seen: String?
        let watch = FileWatch(path: folder["d/file"]) { seen = try? folder.read("d/file") }
        for step in steps + ["printf new >d/file"] {
            try #require(
                Child(
                    ["sh", "-ec", "cd \(folder.path); \(step)"],
                    environment: ProcessInfo.processInfo.environment
                ).wait().status == 0)
            for _ in 0..<2 { runUntilCalm() }
        }
        #expect(seen == "new")
        #expect(watch.fault == nil)
    }

    @Test("A save in place is not read until its writer has finished")
    func slowSave() throws {
        let folder = try Scratch()
        try folder.write("file", "old")
        var seen: [String?] = []
        let watch = FileWatch(path: folder["file"]) { seen.append(try? folder.read("file")) }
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
