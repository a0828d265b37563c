import CLinux
import Glibc
import Support
import Synchronization

/// Small values in the kernel's user keyring, which is never swapped or written to disk. Where the kernel refuses,
/// as in many containers, a value lasts only as long as this process.
package enum KernelKeys {
    private static let mostBytes = 4096
    private static let refused = Mutex<[String: [UInt8]]>([:])

    /// Returns whether other processes can read it. Zero `seconds` sets no time limit.
    package static func store(_ bytes: [UInt8], as name: String, seconds: Int) -> Bool {
        guard checkem_store_user_key(name, bytes, bytes.count, UInt32(clamping: seconds)) < 0 else {
            return true
        }
        refused.withLock { $0[name] = bytes }
        return false
    }

    package static func value(named name: String) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: mostBytes)
        let count = find(name).map { checkem_read_key($0, &bytes, mostBytes) } ?? -1
        return (0...mostBytes).contains(count) ? Array(bytes[..<count]) : refused.withLock { $0[name] }
    }

    package static func remove(_ name: String) {
        refused.withLock { $0[name] = nil }
        // It fails only for a key that is gone already.
        if let key = find(name) { _ = checkem_invalidate_key(key) }
    }

    /// A failure's -1 must go no further: to the kernel, it names the thread's own keyring.
    private static func find(_ name: String) -> Int? {
        let key = checkem_find_user_key(name)
        return key < 0 ? nil : key
    }
}
