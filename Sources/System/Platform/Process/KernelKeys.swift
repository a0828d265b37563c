import CKeyutils
import Glibc
import Support
import Synchronization

/// Small values in the kernel's user keyring, which is never swapped or written to disk. Where the kernel refuses,
/// as in many containers, a value lasts only as long as this process.
package enum KernelKeys {
    private static let mostBytes = 4096
    private static let refused = Mutex<[String: [UInt8]]>([:])

    /// Stores a value, and returns whether other processes can read it. Zero `seconds` sets no time limit.
    package static func store(_ bytes: [UInt8], as name: String, seconds: Int) -> Bool {
        // Only a key's possessor can set its permissions, so it is made in the thread's own keyring.
        let key = add_key("user", name, bytes, bytes.count, KEY_SPEC_THREAD_KEYRING)
        defer { if key >= 0 { keyctl_unlink(key, KEY_SPEC_THREAD_KEYRING) } }
        let isStored =
            key >= 0 && keyctl_setperm(key, key_perm_t(KEY_POS_ALL | KEY_USR_ALL)) == 0
            && keyctl_set_timeout(key, UInt32(clamping: seconds)) == 0
            && keyctl_link(key, KEY_SPEC_USER_KEYRING) == 0
        if isStored { return true }
        refused.withLock { $0[name] = bytes }
        return false
    }

    package static func value(named name: String) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: mostBytes)
        let count = find(name).map { keyctl_read($0, &bytes, mostBytes) } ?? -1
        return (0...mostBytes).contains(count) ? Array(bytes[..<count]) : refused.withLock { $0[name] }
    }

    package static func remove(_ name: String) {
        refused.withLock { $0[name] = nil }
        // It fails only for a key that is gone already.
        if let key = find(name) { _ = keyctl_invalidate(key) }
    }

    /// Finds a key by name. Failure is nil and never -1, which to the kernel names the thread's own keyring.
    private static func find(_ name: String) -> key_serial_t? {
        let key = keyctl_search(KEY_SPEC_USER_KEYRING, "user", name, 0)
        return key < 0 ? nil : key_serial_t(key)
    }
}
