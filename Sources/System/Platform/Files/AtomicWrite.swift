import CGLib
import CLinux
import Glibc
import Support

// Atomic writes. Readers see the old file or the new one, never a part. A symlink at the path is kept and its
// target replaced.
extension Files {
    /// How file systems refuse what they lack: a USB stick has no modes, and a share has no unnamed files or links.
    private static let unsupported = [EPERM, EOPNOTSUPP, ENOSYS, EINVAL, EISDIR, EXDEV]

    /// Writes one of our own files, and makes its folder if need be.
    package static func save(_ bytes: [UInt8], to path: String, mode: mode_t = 0o600) throws(Failure) {
        try makeDirectory(directory(of: path))
        try writeAtomically(bytes, to: path, mode: mode)
    }

    package static func writeAtomically(_ bytes: [UInt8], to path: String, mode: mode_t = 0o600)
        throws(Failure)
    {
        let target = followingLinks(path)
        do {
            try checked { checkem_replace_file(target, bytes, bytes.count, CInt(mode), $0) }
        } catch {
            throw error.failure.at(.cannotWrite, ["path": path.printable])
        }
        // GLib heeds the umask, or the old file's mode.
        guard chmod(target, mode) == 0 || unsupported.contains(errno) else {
            throw .system(.cannotWrite, path: path)
        }
    }

    /// Writes a file that only the user can read. It has no name until it is complete, so an interruption
    /// leaves no keys in a temporary file. Without `replacing`, a file that is already there is an error.
    package static func writePrivately(_ bytes: [UInt8], to path: String, replacing: Bool) throws(Failure) {
        let target = followingLinks(path)
        guard replacing || !exists(target) else { throw .system(.cannotWrite, path: path, code: EEXIST) }
        guard try !writeUnnamed(bytes, to: target, named: path, replacing: replacing) else { return }
        // GLib's temporary file has a name, so ignore signals until it is renamed.
        try ignoringInterruptions { () throws(Failure) in try writeAtomically(bytes, to: path) }
    }

    /// Returns false if the file system cannot do this.
    private static func writeUnnamed(_ bytes: [UInt8], to target: String, named path: String, replacing: Bool)
        throws(Failure) -> Bool
    {
        let opened = open(directory(of: target), checkem_unnamed_file | O_WRONLY | O_CLOEXEC, 0o600)
        if opened < 0 && unsupported.contains(errno) { return false }
        let file = try Descriptor(opened, or: .cannotWrite, path: path)
        try write(bytes, descriptor: file.number, or: .cannotWrite, path: path)
        guard fsync(file.number) == 0 else { throw .system(.cannotWrite, path: path) }

        // linkat cannot replace a file, so link the new one beside the old and then rename it.
        let link = replacing && exists(target) ? "\(target).new\(getpid())" : target
        guard linkat(AT_FDCWD, "/proc/self/fd/\(file.number)", AT_FDCWD, link, AT_SYMLINK_FOLLOW) == 0 else {
            if unsupported.contains(errno) { return false }
            throw .system(.cannotWrite, path: path)
        }
        guard rename(link, target) == 0 else {
            defer { unlink(link) }
            throw .system(.cannotWrite, path: path)
        }
        return true
    }

    /// Makes an open file private to the user. One that a shell created for a redirection is usually not.
    package static func makePrivate(descriptor: CInt, named name: String) throws(Failure) {
        var status = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return }
        guard fchmod(descriptor, 0o600) == 0 || unsupported.contains(errno) else {
            throw .system(.cannotWrite, path: name)
        }
    }

    private static func ignoringInterruptions(_ work: () throws(Failure) -> Void) throws(Failure) {
        let numbers = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
        var actions = numbers.map { _ in sigaction() }
        for (index, number) in numbers.enumerated() {
            sigaction(number, nil, &actions[index])
            signal(number, SIG_IGN)
        }
        defer { for (index, number) in numbers.enumerated() { sigaction(number, &actions[index], nil) } }
        try work()
    }

    /// Follows symlinks. Unlike `realpath`, it also follows a link to a file that is not there yet.
    private static func followingLinks(_ path: String) -> String {
        let kernelLimit = 40
        return Array(sequence(first: path, next: linkTarget).prefix(kernelLimit)).last ?? path
    }
}
