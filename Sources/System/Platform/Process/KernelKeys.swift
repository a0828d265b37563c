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
        refused.withLock { $0 = [name: bytes] }
        return false
    }

    package static func value(named name: String) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: mostBytes)
        let count = checkem_read_key(checkem_find_user_key(name), &bytes, mostBytes)
        return (0...mostBytes).contains(count) ? Array(bytes[..<count]) : refused.withLock { $0[name] }
    }

    package static func remove(_ name: String) {
        refused.withLock { $0[name] = nil }
        // It fails only for a key that is gone already.
        _ = checkem_invalidate_key(checkem_find_user_key(name))
    }
}
