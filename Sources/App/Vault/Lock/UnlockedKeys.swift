import Access
import Crypto
import Platform
import Sealing
import Support

/// The keys of an open lock, and for how long it stays open.
struct UnlockedKeys: Codable {
    /// By the id of their lock. There is one, unless two keyrings with a lock each have been merged.
    let keys: [String: SealingKey]
    let period: UnlockPeriod
}

/// Keeps `UnlockedKeys` in the kernel, sealed by a key in the runtime folder. Either is useless without the
/// other, so they end at logout, though the kernel's keyring outlasts that.
package struct UnlockedKeyStore: Sendable {
    private struct Ticket: Codable {
        let name: String
        let key: SealingKey
        /// A copy in clear, for `LockWatch`.
        let period: UnlockPeriod?
        var isRemote = environment("SSH_CONNECTION") != nil
    }

    private static let label = "checkem opening"
    private let file: StateFile<Ticket>
    let now: @Sendable () -> Int

    package init(_ locations: Locations, now: @escaping @Sendable () -> Int) {
        file = locations.file(.unlockedKeys)
        self.now = now
    }

    package var isOpen: Bool { read() != nil }

    /// Whether there is anything to close. A process that the kernel has refused has the key to itself.
    package var mayBeOpen: Bool { file.exists }

    /// Whether it was opened from another machine, behind a screen that may well be locked.
    package var isRemote: Bool { (try? file.read())?.isRemote == true }

    /// A key that the password will bring back, for what must outlast a closing.
    package var key: SealingKey? { read()?.keys.min { $0.key < $1.key }?.value }

    /// Returns the keys, or nil if they are expired or unreadable.
    func read() -> UnlockedKeys? {
        guard let ticket = try? file.read(), let box = KernelKeys.value(named: ticket.name),
            let bytes = ticket.key.open(box, label: Self.label),
            let keys = try? JSON.decode(UnlockedKeys.self, from: String(decoding: bytes, as: UTF8.self))
        else { return nil }
        return keys.period.holds(at: now()) ? keys : nil
    }

    /// Returns whether other processes can use them.
    func write(_ keys: UnlockedKeys) throws -> Bool {
        let old = try? file.read()
        let ticket = Ticket(name: "checkem:\(randomID(digits: 16))", key: SealingKey(), period: keys.period)
        let sealed = ticket.key.seal(Array(try JSON.encode(keys, style: .line).utf8), label: Self.label)
        let isInKernel = KernelKeys.store(
            sealed, as: ticket.name, seconds: keys.period.end.map { max(1, $0 - now()) } ?? 0)
        try file.write(ticket)
        if let old { KernelKeys.remove(old.name) }
        return isInKernel
    }

    package func end() throws(Failure) {
        if let ticket = try? file.read() { KernelKeys.remove(ticket.name) }
        try file.remove()
    }
}
