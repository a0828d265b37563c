import Crypto
import Platform
import Sealing
import Support

/// The keys of an open lock, and for how long it stays open. Times are Unix seconds.
struct UnlockedKeys: Codable {
    /// How long a password that was given counts for whatever needs it anew.
    private static let freshSeconds = 60

    /// By the id of their lock. There is one, unless two keyrings with a lock each have been merged.
    let keys: [String: SealingKey]
    /// When the password was last given.
    let start: Int
    let end: Int?

    /// A clock that is set back must not keep it open for longer.
    func holds(at now: Int) -> Bool { now >= start - Self.freshSeconds && now < end ?? .max }
    func isFresh(at now: Int) -> Bool { (start..<start + Self.freshSeconds).contains(now) }
}

/// Where an `UnlockedKeys` is kept: in the kernel, sealed by a key in the runtime folder. Either is useless without the
/// other, so it ends at logout, though the kernel's keyring outlasts that.
package struct UnlockedKeyStore: Sendable {
    private struct Ticket: Codable {
        let name: String
        let key: SealingKey
        var isRemote = environment("SSH_CONNECTION") != nil
    }

    private static let label = "checkem opening"

    private let file: StateFile<Ticket>
    let now: @Sendable () -> Int

    package init(_ locations: Locations, now: @escaping @Sendable () -> Int) {
        file = StateFile(locations.opening)
        self.now = now
    }

    package var isOpen: Bool { read() != nil }

    /// Whether there is anything to close. A process that the kernel has refused has the key to itself.
    package var mayBeOpen: Bool { Files.exists(file.path) }
    /// Whether it was opened from another machine, behind a screen that may well be locked.
    package var isRemote: Bool { (try? file.read())?.isRemote == true }

    /// When it closes by itself. Nothing announces that.
    package var closingTime: Int? { read()?.end }

    /// A key that the password will bring back, for what must outlast a closing.
    package var key: SealingKey? { read()?.keys.min { $0.key < $1.key }?.value }

    /// Whatever cannot be read is as good as closed, which the password fixes.
    func read() -> UnlockedKeys? {
        guard let ticket = try? file.read(),
            let bytes = KernelKeys.value(named: ticket.name).flatMap({
                ticket.key.open($0, label: Self.label)
            }),
            let opening = try? JSON.decode(UnlockedKeys.self, from: String(decoding: bytes, as: UTF8.self))
        else { return nil }
        guard opening.holds(at: now()) else {
            // Or it would open again when the clock has come back.
            KernelKeys.remove(ticket.name)
            return nil
        }
        return opening
    }

    /// Returns whether other processes can use it.
    func write(_ opening: UnlockedKeys) throws -> Bool {
        let old = try? file.read()
        let ticket = Ticket(name: "checkem:\(randomID(digits: 16))", key: SealingKey())
        let sealed = ticket.key.seal(Array(try JSON.encode(opening, style: .line).utf8), label: Self.label)
        let isShared = KernelKeys.store(
            sealed, as: ticket.name, seconds: opening.end.map { max(1, $0 - now()) } ?? 0)
        try file.write(ticket)
        if let old { KernelKeys.remove(old.name) }
        return isShared
    }

    package func end() throws(Failure) {
        if let ticket = try? file.read() { KernelKeys.remove(ticket.name) }
        try file.remove()
    }
}
