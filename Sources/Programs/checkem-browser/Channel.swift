import Glibc
import Platform
import Support

/// What the extension sends when the user has pressed its key.
struct FillRequest: Decodable {
    /// That of the frame that holds the field, or of the page if there is no field.
    let origin: String
    let hasField: Bool
    /// Whether the user has asked to choose among all accounts.
    let wantsAnother: Bool
    /// Whether an earlier press is still being served, so that this one only raises its picker.
    let isRepeated: Bool?
}

/// What the host sends. The extension answers `look` and `fill` with a `FieldState`.
enum HostMessage: Encodable {
    case look(length: Int)
    case fill(code: String)
    case done
    case error(message: String)
}

enum FieldState: String, Decodable {
    case there, filled
    /// It did not take the code.
    case refused
    /// It has gone, or its page has.
    case gone
}

/// The browser's native messaging: JSON on standard input and output, each after its length in four bytes.
enum Channel {
    /// After this, the two sides no longer agree on where a message begins or what it answers.
    struct Broken: Error { let failure: Failure }

    private static let mostBytes = 8 << 10
    /// For the rest of a message, and for an answer.
    private static let timeoutMilliseconds = 10_000

    /// Waits for the user's next key press. Nil once the browser has hung up.
    static func nextRequest() throws -> FillRequest? {
        guard let first = try read(1, waiting: -1) else { return nil }
        return try decode(FillRequest.self, after: first)
    }

    static func ask(_ message: HostMessage) throws -> FieldState {
        struct Answer: Decodable { let field: FieldState }
        try send(message)
        return try decode(Answer.self, after: []).field
    }

    static func send(_ message: HostMessage) throws {
        let body = Array(try JSON.encode(message, style: .line).utf8)
        try Files.write(withUnsafeBytes(of: UInt32(body.count), Array.init) + body, descriptor: STDOUT_FILENO)
    }

    private static func decode<Value: Decodable>(_ type: Value.Type, after start: [UInt8]) throws -> Value {
        let header = try start + readWhole(MemoryLayout<UInt32>.size - start.count)
        let count = Int(header.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) })
        guard count <= mostBytes else {
            throw Broken(failure: Failure(.browserMessageTooLarge, ["kibibytes": mostBytes >> 10]))
        }
        let body = try readWhole(count)
        do { return try JSON.decode(type, from: String(text: body)) } catch {
            throw Broken(failure: error.at(.browserMisunderstood))
        }
    }

    private static func readWhole(_ count: Int) throws -> [UInt8] {
        guard let bytes = try read(count, waiting: timeoutMilliseconds) else {
            throw Broken(failure: Failure(.peerQuit).at(.browserMisunderstood))
        }
        return bytes
    }

    /// Nil at the end of the input.
    private static func read(_ count: Int, waiting milliseconds: Int) throws -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: count)
        var filled = 0
        while filled < count {
            var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
            let ready = poll(&input, 1, CInt(milliseconds))
            guard ready != 0 else { throw Broken(failure: Failure(.noAnswer).at(.browserMisunderstood)) }
            let new =
                ready < 0
                ? -1
                : bytes[filled...].withUnsafeMutableBytes {
                    Glibc.read(STDIN_FILENO, $0.baseAddress, $0.count)
                }
            guard new != 0 else { return nil }
            guard new > 0 || errno == EINTR else { throw Broken(failure: .system(.cannotReadInput)) }
            filled += max(new, 0)
        }
        return bytes
    }
}
