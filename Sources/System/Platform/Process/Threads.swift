import CGLib
import CLinux
import Glibc
import Support
import Synchronization

/// Owns an exclusive `GThreadPool`, whose threads sleep until there is a job. One job on Swift's default
/// executor would leave libdispatch waking the process every second for good, so nothing runs there.
package final class Threads: Sendable {
    package typealias Job = @Sendable () -> Void

    package enum Priority: Sendable { case normal, low }

    package static var usableCores: Int { Int(checkem_usable_cores()) }

    private static let lowNice: CInt = 10

    private let name: String
    private let priority: Priority
    private nonisolated(unsafe) let pool: UnsafeMutablePointer<GThreadPool>

    /// Starts the threads. With a `count` of one, jobs run in the order they came.
    package init(name: String, count: Int = 1, priority: Priority = .normal) throws(Failure) {
        self.name = name
        self.priority = priority
        // Otherwise GLib would keep a finished thread, wake it later, and lend it to others at its low
        // priority.
        g_thread_pool_set_max_unused_threads(0)
        do {
            pool = try checked { g_thread_pool_new(runBoxedJob, nil, gint(count), 1, $0) }
        } catch {
            throw error.failure.at(.cannotStartThread)
        }
    }

    /// The threads finish the jobs that they were given, and end.
    deinit { g_thread_pool_free(pool, 0, 0) }

    package func run(_ job: @escaping Job) {
        let box = Box<Job>.retain { [name, priority] in
            checkem_name_thread(name)
            // A sandbox may forbid it, and then the work merely runs at the usual priority.
            if priority == .low { _ = checkem_renice_thread(Self.lowNice) }
            job()
        }
        // Pushing fails only where a thread must be started, and an exclusive pool has all of its own.
        g_thread_pool_push(pool, box, nil)
    }

    /// Runs `job` here, and hands its result to the main loop.
    package func run<Value: Sendable, Thrown: Error>(
        _ job: @escaping @Sendable () throws(Thrown) -> Value,
        then finish: @escaping @MainActor (Result<Value, Thrown>) -> Void
    ) {
        let handover = Handover(job, finish)
        run {
            guard let result = handover.work() else { return }
            MainLoop.post { handover.finish(with: result) }
        }
    }
}

/// Holds a job and its completion handler until the main thread releases them. Either may hold the last
/// reference to a widget, which must not be freed on another thread.
private final class Handover<Value: Sendable, Thrown: Error>: Sendable {
    typealias Job = @Sendable () throws(Thrown) -> Value
    typealias Completion = @MainActor (Result<Value, Thrown>) -> Void

    private let closures: Mutex<(job: Job, completion: Completion)?>

    init(_ job: @escaping Job, _ completion: @escaping Completion) { closures = Mutex((job, completion)) }

    /// Runs the job, or returns nil if it has finished already.
    func work() -> Result<Value, Thrown>? {
        closures.withLock { $0.map { Result(catching: $0.job) } }
    }

    @MainActor
    func finish(with result: Result<Value, Thrown>) { closures.withLock { $0.take() }?.completion(result) }
}

private func runBoxedJob(_ box: gpointer?, _: gpointer?) {
    Box<Threads.Job>.value(at: box)?()
    releaseBox(box)
    wipeStack()
}

/// Runs `job` on a thread that lasts as long as it does.
@MainActor
package func inBackground<Value: Sendable>(
    _ job: @escaping @Sendable () throws -> Value,
    then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
) {
    do { try Threads(name: "background").run(job, then: finish) } catch { finish(.failure(error)) }
}
