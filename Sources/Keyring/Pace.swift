import Glibc
import Platform

/// Spaces out writes. KeePassXC 2.7 crashes under back-to-back stores and loses what it acknowledged; it
/// is safe with 170 ms between them, and saves about 280 ms after the last. Only GNOME Keyring is known
/// to need neither wait.
struct Pace {
    private let bus: Bus
    private let owner: String
    private var lastWrite: Int?

    init(for owner: String, on bus: Bus) {
        self.bus = bus
        self.owner = owner
    }

    mutating func wrote() {
        guard lastWrite != nil || !Self.program(owning: owner, on: bus).hasPrefix("gnome-keyring") else {
            return
        }
        lastWrite = WallClock.monotonicMilliseconds
    }

    func waitForTurn() { wait(milliseconds: 170) }

    func waitUntilSaved() { wait(milliseconds: 400) }

    /// A sandboxed provider cannot be told, and is then treated with care.
    static func program(owning owner: String, on bus: Bus) -> String {
        guard
            let process = try? bus.call(Bus.Endpoint.bus.call("GetConnectionUnixProcessID", .string(owner)))[
                0]?.int,
            let command = try? Files.read("/proc/\(process)/cmdline", limit: 1 << 20)
        else { return "an unknown program" }
        return Files.name(of: String(decoding: command.prefix { $0 != 0 }, as: UTF8.self))
    }

    private func wait(milliseconds: Int) {
        guard let lastWrite else { return }
        usleep(UInt32(clamping: (lastWrite + milliseconds - WallClock.monotonicMilliseconds) * 1000))
    }
}
