import DaemonSocket
import Glibc
import OpenVault
import Platform
import Support

/// Serves the daemon's vault on its private socket. The main loop only accepts, so a caller that stalls or sends
/// rubbish delays no popup.
@MainActor
final class AnswerServer {
    /// Beyond this many callers at once, the others read the keyring themselves.
    private static let mostCallers = 8

    private let listener: Listener
    private let threads: Threads
    private let answerer: @MainActor () -> Answerer?
    private let stale: MainLoop.Handler
    private var calls: Subscription?
    private var callers = 0

    /// `stale` is called when an answer has found the vault out of date.
    init(
        _ locations: Locations, answerer: @escaping @MainActor () -> Answerer?,
        stale: @escaping MainLoop.Handler
    ) throws(Failure) {
        try Files.makeDirectory(locations.runtime)
        guard let listener = Listener() else { throw .system(.cannotListen) }
        self.listener = listener
        self.answerer = answerer
        self.stale = stale
        threads = try Threads(name: "answers", count: 2)
        calls = MainLoop.whenReadable(listener.descriptor) { [unowned self] in accept() }
    }

    private func accept() {
        guard let connection = listener.accept(), callers < Self.mostCallers, let answerer = answerer() else {
            return
        }
        callers += 1
        threads.run {
            var isStale = false
            let request = connection.receive(limit: DaemonSocket.mostRequestBytes).flatMap(
                DaemonSocket.request)
            if let (kind, text) = request, let answer = answerer.answer(kind, text, stale: { isStale = true })
            {
                connection.send(answer)
            }
            return isStale
        } then: { [self] result in
            callers -= 1
            if result.get() { stale() }
        }
    }
}
