import Arguments
import Config
import Context
import Platform
import Support
import Terminal

enum Pause {
    static let command = Command(
        "pause", "show no popups for a while",
        details: "SPAN is a time such as 30m, 2h or 1d, and an hour by default. Popups that are up go too.",
        operands: [Operand("SPAN", .optional, .oneOf(["30m", "1h", "4h", "1d"]))],
        examples: ["checkem pause", "checkem pause 90m"]
    ) { invocation, context in
        let seconds = invocation.operands.first.map(Span.seconds) ?? PauseFile.usualSeconds
        guard let seconds, (1...PauseFile.longestSeconds).contains(seconds) else {
            throw Misuse("SPAN must be a time such as 30m, 2h or 1d, and a year at most")
        }
        let end = context.now + seconds
        try context.pauseFile.pause(until: end)
        try Console.print(
            "No popups until \(LocalCalendar.system().stamp(end)); \"checkem resume\" ends the pause")
    }

    static let resume = Command("resume", "end a pause", examples: ["checkem resume"]) { _, context in
        try context.pauseFile.resume()
        try Console.print("Popups are on")
    }

}
