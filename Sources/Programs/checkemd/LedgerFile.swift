import Announcing
import Platform
import Schedule
import Support

/// Keeps the ledger across restarts. Losing it could repeat a popup, which is no reason to stop.
@MainActor
final class LedgerFile: LedgerStore {
    /// Until a write succeeds.
    private(set) var fault: Failure?
    private let path: String

    init(_ locations: Locations) { path = locations.ledger }

    func load() -> Ledger {
        var ledger = Ledger()
        attempt { () throws(Failure) in
            if let bytes = try Files.readIfPresent(path, limit: Limits.importBytes) {
                ledger = Ledger(text: String(decoding: bytes, as: UTF8.self), restartingAt: WallClock.reading)
            } else {
                // Even empty, it tells the next daemon that there was one before.
                try write(ledger)
            }
        }
        return ledger
    }

    func append(_ lines: String) {
        attempt { () throws(Failure) in
            if !Files.exists(path) { try Files.makeDirectory(Files.directory(of: path)) }
            try Files.append(Array(lines.utf8), to: path)
        }
    }

    func rewrite(_ ledger: Ledger) { attempt { () throws(Failure) in try write(ledger) } }

    private func write(_ ledger: Ledger) throws(Failure) {
        try Files.save(Array(ledger.text.utf8), to: path)
    }

    private func attempt(_ work: () throws(Failure) -> Void) {
        do {
            try work()
            fault = nil
        } catch {
            fault = error.at("a restart could repeat a popup")
        }
    }
}
