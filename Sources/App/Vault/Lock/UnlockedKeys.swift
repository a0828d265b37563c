import Access
import Crypto
import Platform
import Sealing
import Support

/// The keys of an open lock, and for how long it stays open.
struct UnlockedKeys: Codable {
    /// There is one, unless two machines have each turned the lock on with the same password.
    let keys: KeysByID
    let period: UnlockPeriod
    /// Whether each has been read back from the keyring. Until then its item may be empty.
    var areStored = false
}

/// Keeps `UnlockedKeys` in the kernel, sealed by a key in the runtime folder. Either is useless without the
/// other, so they end at logout, though the kernel's keyring outlasts that. They count only while a watcher lives.
package struct UnlockedKeyStore: Sendable {
    private struct Ticket: Codable {
        let name: String
        let key: SealingKey
        /// A copy in clear, for `LockWatch`. It can only shorten the sealed one.
        var period: UnlockPeriod
        let isInKernel: Bool
        let login: String?
        var isRemote = environment("SSH_CONNECTION") != nil
    }

    private static let label = "checkem opening"
    private let locations: Locations
    private let file: StateFile<Ticket>
    let uptime: @Sendable () -> Int

    package init(_ locations: Locations, uptime: @escaping @Sendable () -> Int) {
        self.locations = locations
        file = locations.file(.unlockedKeys)
        self.uptime = uptime
    }

    package var isOpen: Bool { read() != nil }

    /// Whether there is anything to close. A process that the kernel has refused has the key to itself.
    package var mayBeOpen: Bool { file.exists }

    /// Whether it is open for this process alone.
    package var isPrivate: Bool { ticket?.isInKernel == false && isOpen }

    /// Whether it was opened from another machine, behind a screen that may well be locked.
    package var isRemote: Bool { ticket?.isRemote == true }

    /// The login that opened it, as logind names it.
    package var login: String? { ticket?.login }

    /// A key that the password will bring back, for what must outlast a closing.
    package var key: SealingKey? { read()?.keys.min { $0.key < $1.key }?.value }

    /// Returns the keys, or nil if they are expired, unwatched or unreadable.
    func read() -> UnlockedKeys? {
        guard let ticket, WatcherPresence.exists(in: locations),
            let box = KernelKeys.value(named: ticket.name),
            let bytes = ticket.key.open(box, label: Self.label),
            let keys = try? JSON.decode(UnlockedKeys.self, from: String(decoding: bytes, as: UTF8.self))
        else { return nil }
        return [keys.period, ticket.period].allSatisfy { $0.holds(at: uptime()) } ? keys : nil
    }

    /// Returns whether other processes can use them.
    func write(_ keys: UnlockedKeys, login: String?) throws -> Bool {
        let old = ticket
        let name = "checkem:\(randomID(digits: 16))"
        let key = SealingKey()
        let sealed = key.seal(Array(try JSON.encode(keys, style: .line).utf8), label: Self.label)
        let isInKernel = KernelKeys.store(
            sealed, as: name, seconds: keys.period.end.map { max(1, $0 - uptime()) } ?? 0)
        try file.write(
            Ticket(name: name, key: key, period: keys.period, isInKernel: isInKernel, login: login))
        if let old { KernelKeys.remove(old.name) }
        return isInKernel
    }

    /// Has the lock close `seconds` after it was opened, unless it closes sooner anyway.
    package func limit(to seconds: Int) throws(Failure) {
        guard var ticket else { return }
        let before = ticket.period
        ticket.period.limit(to: seconds)
        if ticket.period != before { try file.write(ticket) }
    }

    package func end() throws(Failure) {
        if let ticket { KernelKeys.remove(ticket.name) }
        try file.remove()
    }

    private var ticket: Ticket? { try? file.read() }
}
