import Gets
import Platform
import Support

/// Runs searches. The results are the same for any number of workers and any kernel.
package struct WorkerPool: Sendable {
    package typealias Receiver = @Sendable (Result<Batch, Failure>) -> Void

    package let workers: Int
    package let kernel: Kernel
    private let priority: Threads.Priority

    /// A pool that uses every core, for a user who is waiting.
    package static func foreground(workers: Int? = nil, kernel: Kernel) -> WorkerPool {
        WorkerPool(workers: workers ?? Threads.usableCores, kernel: kernel, priority: .normal)
    }

    /// A pool for background work, which has low priority and leaves a core free.
    package static func background(workers: Int? = nil, kernel: Kernel) -> WorkerPool {
        WorkerPool(workers: workers ?? max(1, Threads.usableCores - 1), kernel: kernel, priority: .low)
    }

    /// Calls `deliver` in time order, one call at a time, on threads that last as long as the search.
    /// A batch may still arrive just after the task is cancelled, but none after `ended`.
    package func start(
        _ request: SearchRequest, deliver: @escaping Receiver, ended: @escaping @Sendable () -> Void = {}
    ) throws(Failure) -> Task<Void, Never> {
        let executor = ThreadsExecutor(try Threads(name: "search", count: workers, priority: priority))
        let coordinator = Coordinator(
            times: request.times, sliceLength: request.sliceLength, workers: workers, deliver: deliver)
        return Task.detached(executorPreference: executor) {
            await withDiscardingTaskGroup { group in
                for _ in 0..<workers { group.addTask { await work(on: request, for: coordinator) } }
            }
            withExtendedLifetime(executor, ended)
        }
    }

    /// Waits for the search and runs `body` on the calling thread, until it returns false or throws.
    /// The workers wait for a slow `body`.
    package func run(_ request: SearchRequest, body: (Batch) throws -> Bool) throws {
        guard !request.times.isEmpty else { return }
        let batches = Channel<Result<Batch, Failure>>(capacity: 8)
        let search = try start(request) { batches.send($0) }
        defer {
            search.cancel()
            batches.close()
        }
        while let batch = try batches.receive()?.get() {
            guard try body(batch), batch.searchedUntil < request.times.upperBound else { return }
        }
    }

    private func work(on request: SearchRequest, for coordinator: Coordinator) async {
        do {
            while let slice = await coordinator.nextSlice() {
                await coordinator.searched(slice, found: try request.gets(in: slice, using: kernel))
            }
        } catch {
            await coordinator.stop(because: error)
        }
    }
}

/// Keeps a search's tasks and its actor off the default executor.
private final class ThreadsExecutor: TaskExecutor {
    private let threads: Threads

    init(_ threads: Threads) { self.threads = threads }

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        threads.run { [self] in job.runSynchronously(on: asUnownedTaskExecutor()) }
    }
}
