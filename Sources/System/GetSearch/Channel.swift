import Glibc
import Synchronization

/// A blocking queue between threads. Nothing in it wakes up by itself.
final class Channel<Element: Sendable>: Sendable {
    private struct State {
        var queue: [Element] = []
        var isClosed = false
    }

    private let state = Mutex(State())
    private let filled = Semaphore(0)
    private let room: Semaphore

    /// Makes a channel. A sender waits while `capacity` elements are waiting to be received.
    init(capacity: Int32 = .max - 1) { room = Semaphore(capacity) }

    /// Queues an element. Returns false, and drops the element, once the channel is closed.
    @discardableResult
    func send(_ element: Element) -> Bool {
        room.wait()
        let accepted = state.withLock { state in
            if !state.isClosed { state.queue.append(element) }
            return !state.isClosed
        }
        if accepted { filled.signal() } else { room.signal() }
        return accepted
    }

    /// Waits for the next element; nil once the channel is closed and empty.
    func receive() -> Element? {
        filled.wait()
        let element = state.withLock { $0.queue.isEmpty ? nil : $0.queue.removeFirst() }
        if element == nil { filled.signal() } else { room.signal() }
        return element
    }

    /// Closes the channel. It wakes one waiter on each side, and each of them wakes the next.
    func close() {
        state.withLock { $0.isClosed = true }
        filled.signal()
        room.signal()
    }
}

private final class Semaphore: @unchecked Sendable {
    private let handle = UnsafeMutablePointer<sem_t>.allocate(capacity: 1)

    init(_ value: Int32) { sem_init(handle, 0, UInt32(value)) }

    deinit {
        sem_destroy(handle)
        handle.deallocate()
    }

    func wait() { while sem_wait(handle) != 0 && errno == EINTR {} }
    func signal() { sem_post(handle) }
}
