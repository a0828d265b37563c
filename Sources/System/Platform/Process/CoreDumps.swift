import CLinux
import Glibc
import Support

/// Keeps a crash from writing our memory to disk. The process stays dumpable in `prctl`'s sense,
/// because KeePassXC and the portals identify a caller through /proc.
package func forbidCoreDumps() throws(Failure) {
    var none = rlimit(rlim_cur: 0, rlim_max: 0)
    guard setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &none) == 0 else {
        throw .system(.cannotForbidCoreDumps)
    }
    // A core handler that is a pipe may ignore the limit; with this filter it gets no memory.
    let path = "/proc/self/coredump_filter"
    guard Files.exists(path) else { return }
    let filter = try Descriptor(open(path, O_WRONLY | O_CLOEXEC), or: .cannotForbidCoreDumps)
    try Files.write(Array("0".utf8), descriptor: filter.number, or: .cannotWrite, path: path)
}
