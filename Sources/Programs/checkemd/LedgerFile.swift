import Desktop
import Platform
import Schedule
import Support

/// Keeps the ledger across restarts. Losing it could repeat a popup, which is no reason to stop.
enum LedgerFile {
    private static var path: String { Paths.runtime + "/announced" }

    static func load() -> Ledger {
        do {
            return try Files.readIfPresent(path, limit: Limits.importBytes).map {
                Ledger(text: String(decoding: $0, as: UTF8.self))
            } ?? Ledger()
        } catch {
            Journal.log(.warning, "ledger", error)
            return Ledger()
        }
    }

    static func save(_ ledger: Ledger) {
        do {
            try Files.makeDirectory(Paths.runtime)
            try Files.writeAtomically(Array(ledger.text.utf8), to: path)
        } catch {
            Journal.log(.warning, "ledger", error)
        }
    }
}
