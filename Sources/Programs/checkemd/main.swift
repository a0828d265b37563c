import Desktop
import Glibc
import Identity
import Platform
import Support
import Wording

switch Array(CommandLine.arguments.dropFirst()) {
case []:
    keepHeapSmall()
    Journal.wording = \.logLine
    do {
        try Daemon.run()
    } catch {
        Journal.log(.error, "exit", error)
        exit(1)
    }
case ["--version"]:
    print("checkemd \(Product.version)")
case ["--help"], ["-h"]:
    print(
        """
        usage: checkemd [--help] [--version]

        Shows a popup the moment one of your one-time codes is a GET. It is meant to run as a service:

          systemctl --user enable --now checkemd

        "checkem status" says what it is doing.
        """)
default:
    Journal.log(.error, "exit", "checkemd takes no arguments; see \"checkemd --help\"")
    exit(2)
}
