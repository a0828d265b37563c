import Arguments
import Desktop
import Glibc
import Platform
import Support
import Terminal
import Wording

do {
    // It has taken the place of `checkem`, and goes by that name in lists of processes.
    nameProcess("checkem")
    try reserveStandardDescriptors()
    try forbidCoreDumps()
    Journal.wording = \.logLine
    let invocation = try Invocation(Array(CommandLine.arguments.dropFirst()), for: Checkem.command)
    if invocation.has(.help) {
        try Console.print(invocation.help)
    } else {
        try invocation.command.action?(invocation)
    }
} catch is AlreadyReported {
    exit(1)
} catch {
    Console.report(Failure(error))
    exit(error is Misuse ? 2 : 1)
}
