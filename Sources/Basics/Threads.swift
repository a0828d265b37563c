import CLinux
import Glibc

/// Threads of our own. One job on Swift's default executor would leave libdispatch waking the
/// process every second for good, so nothing runs there.
package final class Threads: Sendable {
    package typealias Job = @Sendable () -> Void

    package enum Priority: Sendable { case normal, low }

    package static var usableCores: Int { Int(checkem_usable_cores()) }

    private let jobs = Channel<Job>()

    /// With a `count` of one, jobs run in the order they came.
    package init(name: String, count: Int = 1, priority: Priority = .normal) throws(Failure) {
        for _ in 0..<count {
            try Self.detach { [jobs] in
                checkem_name_thread(name)
                // A sandbox may forbid it, and then the work merely runs at the usual priority.
                if priority == .low { _ = checkem_renice_thread(10) }
                while let job = jobs.receive() {
                    job()
                    checkem_wipe_stack()
                }
            }
        }
    }

    /// The threads finish the jobs that they were given, and end.
    deinit { jobs.close() }

    package func run(_ job: @escaping Job) { jobs.send(job) }

    private static func detach(_ body: @escaping Job) throws(Failure) {
        let pointer = Box.retain(body)
        var thread = pthread_t()
        let code = pthread_create(&thread, nil, runBoxedJob, pointer)
        guard code == 0 else {
            releaseBox(pointer)
            throw .system("start a thread", code: code)
        }
        pthread_detach(thread)
    }
}

private func runBoxedJob(_ pointer: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
    Box<Threads.Job>.value(at: pointer)?()
    releaseBox(pointer)
    return nil
}
