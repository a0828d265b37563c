import CLinux
import Glibc
import Identity

/// The private socket on which checkemd answers from its open vault. A request is four lines: the caller's version and
/// session, its time, the kind of request, and its text. The daemon declines by hanging up.
///
/// This module needs only the C library, so that `checkem` can start in a millisecond.
package enum DaemonSocket {
    package enum Kind: String, Sendable {
        /// The text is a query, and the answer is the digits of its present code.
        case code
        /// The text is a `VaultRequest`, and the answer a `VaultAnswer`.
        case json
    }

    package static let mostRequestBytes: Int = 64 << 10
    private static let mostAnswerBytes = 64 << 20

    /// Nil if the daemon declines, is late, or is not running.
    package static func ask(_ kind: Kind, _ text: String) -> [UInt8]? {
        guard let connection = Connection(open(with: connect)),
            connection.send(Array("\(session)\n\(time(nil))\n\(kind.rawValue)\n\(text)".utf8))
        else { return nil }
        return connection.receive(limit: mostAnswerBytes)
    }

    /// Nil for rubbish, and for a caller that would get another answer by itself: one of another version, with other
    /// folders or another bus, or with another time.
    package static func request(in message: [UInt8]) -> (kind: Kind, text: String)? {
        let lines = message.split(
            separator: UInt8(ascii: "\n"), maxSplits: 3, omittingEmptySubsequences: false
        )
        .map { String(decoding: $0, as: UTF8.self) }
        let now = time(nil)
        guard lines.count == 4, lines[0] == session, Int(lines[1]).map((now - 1...now).contains) == true,
            let kind = Kind(rawValue: lines[2])
        else { return nil }
        return (kind, lines[3])
    }

    static var path: String? { variable("XDG_RUNTIME_DIR").map { $0 + "/checkem/socket" } }

    /// Makes a socket, and connects or binds it. It returns -1 on failure, as the calls do.
    static func open(with attach: (CInt, UnsafePointer<sockaddr>, socklen_t) -> CInt) -> CInt {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        guard let path, path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
            errno = path == nil ? ENOENT : ENAMETOOLONG
            return -1
        }
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
        let descriptor = socket(
            AF_UNIX, CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0)
        let result = withUnsafePointer(to: address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                attach(descriptor, $0, socklen_t(MemoryLayout<sockaddr_un>.size))
            }
        }
        guard result != 0 else { return descriptor }
        let reason = errno
        close(descriptor)
        errno = reason
        return -1
    }

    /// What must be the same on both sides. A variable that is set to its default counts as unset.
    private static var session: String {
        let home = variable("HOME") ?? ""
        let folders = [
            ("CONFIG", ".config"), ("STATE", ".local/state"), ("DATA", ".local/share"), ("CACHE", ".cache"),
        ].map {
            variable("XDG_\($0)_HOME") ?? "\(home)/\($1)"
        }
        let bus = variable("DBUS_SESSION_BUS_ADDRESS") ?? "unix:path=\(variable("XDG_RUNTIME_DIR") ?? "")/bus"
        return ([Product.version, String(bus.prefix { $0 != "," })] + folders).joined(separator: " ")
    }

    private static func variable(_ name: String) -> String? {
        getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
    }
}

/// Owns the daemon's end of the socket.
package final class Listener {
    private static let backlog: CInt = 16

    package let descriptor: CInt

    /// Takes the place of a socket that an earlier run has left. Nil on failure, with the reason in `errno`.
    package init?() {
        if let path = DaemonSocket.path { unlink(path) }
        let descriptor = DaemonSocket.open(with: bind)
        guard descriptor >= 0 else { return nil }
        guard chmod(DaemonSocket.path ?? "", 0o600) == 0, listen(descriptor, Self.backlog) == 0 else {
            close(descriptor)
            return nil
        }
        self.descriptor = descriptor
    }

    deinit { close(descriptor) }

    package func accept() -> Connection? { Connection(checkem_accept(descriptor)) }
}
