import Gets
import Support

/// Hands out slices of time to workers, and passes their results on in time order.
actor Coordinator {
    private let end: Int
    private let sliceLength: Int
    /// How far workers may run ahead of the slowest, which bounds what waits in `finished`.
    private let lead: Int
    private let deliver: WorkerPool.Receiver

    private var handedOutUntil: Int
    private var deliveredUntil: Int
    /// Results that came early, by the start of their slice.
    private var finished: [Int: Batch] = [:]
    private var waiting: [CheckedContinuation<Void, Never>] = []
    private var isStopped = false

    init(times: Range<Int>, sliceLength: Int, workers: Int, deliver: @escaping WorkerPool.Receiver) {
        end = times.upperBound
        self.sliceLength = sliceLength
        lead = 8 * workers * sliceLength
        self.deliver = deliver
        handedOutUntil = times.lowerBound
        deliveredUntil = times.lowerBound
    }

    /// Returns the next slice to search, or nil when there is none.
    func nextSlice() async -> Range<Int>? {
        while !isStopped && handedOutUntil - deliveredUntil >= lead {
            await withCheckedContinuation { waiting.append($0) }
        }
        guard !isStopped, handedOutUntil < end else { return nil }
        let slice = handedOutUntil..<min(handedOutUntil + sliceLength, end)
        handedOutUntil = slice.upperBound
        return slice
    }

    func searched(_ slice: Range<Int>, found gets: [Get]) {
        finished[slice.lowerBound] = Batch(gets: gets, searchedUntil: slice.upperBound)
        while !isStopped, let batch = finished.removeValue(forKey: deliveredUntil) {
            deliveredUntil = batch.searchedUntil
            deliver(.success(batch))
        }
        wakeWorkers()
    }

    /// Stops the search. The first error is delivered and nothing after it, but a cancellation is not
    /// delivered.
    func stop(because error: any Error) {
        if !isStopped && !(error is CancellationError) { deliver(.failure(Failure(error))) }
        isStopped = true
        wakeWorkers()
    }

    private func wakeWorkers() {
        for worker in waiting { worker.resume() }
        waiting = []
    }
}
