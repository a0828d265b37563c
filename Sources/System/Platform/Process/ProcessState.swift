import Glibc
import Support

/// The state of the process or thread with this folder in /proc: "R" is running, "D" waits for the disk
/// and "T" is stopped. Nil if it has ended.
package func processState(in folder: String) -> Unicode.Scalar? {
    guard let status = try? Files.read("\(folder)/stat", limit: 4096) else { return nil }
    // "PID (NAME) STATE …", where the name may hold anything.
    return status.lastIndex(of: UInt8(ascii: ")")).flatMap { status.dropFirst($0 + 2).first }.map {
        Unicode.Scalar($0)
    }
}

/// Whether the process with this folder in /proc is this user's. It reads the status file, since root owns
/// the folder of a process that is not dumpable.
package func isOwnProcess(in folder: String) -> Bool {
    (try? Files.read("\(folder)/status", limit: Limits.configBytes))?.firstRange(
        of: "\nUid:\t\(getuid())\t".utf8) != nil
}
