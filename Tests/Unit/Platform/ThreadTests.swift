import Glibc
import Platform
import Synchronization
import TestSupport
import Testing

@Test("What a job leaves on its thread's stack is wiped")
func stackWiping() throws {
    @Sendable func litter(depth: Int) -> UInt {
        var word = (UInt64(0x5EC2E7), depth)
        return withUnsafeMutablePointer(to: &word) {
            depth > 0 ? litter(depth: depth - 1) : UInt(bitPattern: $0)
        }
    }
    let threads = try Threads(name: "test")
    let address = Mutex<UInt>(0)
    threads.run {
        let littered = litter(depth: 30)
        address.withLock { $0 = littered }
    }
    let word = try waitFor("the job has run") { UnsafePointer<UInt64>(bitPattern: address.withLock { $0 }) }
    try withExtendedLifetime(threads) { try waitUntil("it is wiped") { word.pointee == 0 } }
}

@Test("One thread runs its jobs in order, and finishes them after its owner has gone")
func jobOrder() throws {
    let done = Mutex<[Int]>([])
    do {
        let thread = try Threads(name: "test")
        for job in 0..<100 { thread.run { done.withLock { $0.append(job) } } }
    }
    try waitUntil("all have run") { done.withLock { $0.count == 100 } }
    #expect(done.withLock { $0 } == Array(0..<100))
}

/// Says whether it ended on the thread that made it.
private final class Witness: Sendable {
    private let home = pthread_self()
    private let released: @Sendable (Bool) -> Void

    init(_ released: @escaping @Sendable (Bool) -> Void) { self.released = released }

    deinit {
        released(pthread_self() == home)
        // The loop looks at its condition only when it wakes.
        MainLoop.post {}
    }
}

@MainActor
@Test("What a job and its sequel hold is let go of on the main thread, where widgets must end")
func releasing() throws {
    let releases = Mutex<[Bool]>([])
    let thread = try Threads(name: "test")
    func start() {
        let ofJob = Witness { isMain in releases.withLock { $0.append(isMain) } }
        let ofSequel = Witness { isMain in releases.withLock { $0.append(isMain) } }
        thread.run {
            withExtendedLifetime(ofJob) {}
        } then: { _ in
            withExtendedLifetime(ofSequel) {}
        }
    }
    for _ in 0..<100 { start() }
    MainLoop.run { releases.withLock { $0.count == 200 } }
    #expect(releases.withLock { $0 } == Array(repeating: true, count: 200))
}

@Test("Users' text cannot act on markup")
func markup() { #expect("R&D <prod>".markupEscaped == "R&amp;D &lt;prod&gt;") }
