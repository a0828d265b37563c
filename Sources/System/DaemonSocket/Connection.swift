import CLinux
import Glibc

/// Owns one end of a connection, which carries one message each way. All of it must be over by a deadline, so that
/// neither side can hold up the other.
package final class Connection: Sendable {
    /// After this long, a caller does better to read the keyring itself.
    private static let timeoutMilliseconds = 250

    private let descriptor: CInt
    private let deadline: Int

    /// Takes a socket that does not block. Nil if the other end is another user's.
    init?(_ descriptor: CInt) {
        guard descriptor >= 0 else { return nil }
        guard checkem_is_own_user(descriptor) != 0 else {
            close(descriptor)
            return nil
        }
        self.descriptor = descriptor
        deadline = Self.now + Self.timeoutMilliseconds
    }

    deinit { close(descriptor) }

    /// Sends a whole message, and returns whether it went in time.
    @discardableResult
    package func send(_ message: [UInt8]) -> Bool {
        // The zero at the end tells a whole message from one that was cut off.
        var rest = (message + [0])[...]
        while !rest.isEmpty, wait(for: POLLOUT) {
            let count = rest.withUnsafeBytes {
                Glibc.send(descriptor, $0.baseAddress, $0.count, CInt(MSG_NOSIGNAL))
            }
            guard count >= 0 || errno == EAGAIN else { return false }
            rest = rest.dropFirst(max(count, 0))
        }
        return rest.isEmpty
    }

    /// Nil if the message is late, cut off or longer than `limit`.
    package func receive(limit: Int) -> [UInt8]? {
        var message: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 4096)
        while message.last != 0 {
            guard message.count <= limit, wait(for: POLLIN) else { return nil }
            let count = read(descriptor, &chunk, chunk.count)
            guard count > 0 || count < 0 && errno == EAGAIN else { return nil }
            message += chunk.prefix(max(count, 0))
        }
        return message.dropLast()
    }

    private func wait(for event: CInt) -> Bool {
        var waiting = pollfd(fd: descriptor, events: Int16(event), revents: 0)
        let left = deadline - Self.now
        return left > 0 && poll(&waiting, 1, CInt(clamping: left)) == 1
    }

    private static var now: Int {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
    }
}
