import DaemonSocket
import Glibc

// `checkem` itself only has the daemon answer `checkem code QUERY`. Loading the libraries that everything else needs
// takes longer than that whole answer, so all else is left to checkem-full, which takes this process's place.

let words = CommandLine.arguments.dropFirst()
let isPlainCode = words.first == "code" && words.count > 1 && !words.contains { $0.hasPrefix("-") }
if isPlainCode, let digits = DaemonSocket.ask(.code, words.dropFirst().joined(separator: " ")) {
    let line = digits + [UInt8(ascii: "\n")]
    // checkem-full meets the same failure to write, and says what it is.
    if write(STDOUT_FILENO, line, line.count) == line.count { exit(0) }
}

let ownPath = realpath("/proc/self/exe", nil).map { String(cString: $0) } ?? ""
let folder = ownPath.dropLast(ownPath.reversed().prefix { $0 != "/" }.count)
for path in [folder + "checkem-full", folder + "../libexec/checkem/checkem-full"] {
    execv(String(path), CommandLine.unsafeArgv)
}
let complaint =
    "checkem: error: cannot run checkem-full: \(String(cString: strerror(errno)).lowercased())\ncheckem: hint: install checkem again\n"
write(STDERR_FILENO, complaint, complaint.utf8.count)
exit(1)
