import Announcing
import Arguments
import Config
import Context
import Gets
import Icons
import Platform
import Schedule
import Support
import Terminal
import Wording

enum Demo {
    private static let kind = Option(
        "kind", letter: "k", value: "NAME", .kind, "a kind, type or tier to show (ultra-rare)")

    static let command = Command(
        "demo", "see a GET right now",
        details: """
            Finds a throw-away key whose code is a GET in a few seconds, and sends it down the daemon's own path. It
            needs no keyring and stores nothing, and without a desktop it only prints.
            """,
        options: [kind], examples: ["checkem demo", "checkem demo --kind pi"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let kinds = try Catalogue().kinds(named: invocation.value(kind) ?? Tier.ultraRare.rawValue)
        var isOver = false
        let practice = try PracticeGet(kinds: kinds, context.locations) { event in
            switch event {
            case .live: break
            case .closed(let fault):
                if let fault { Console.warn("no popup: \(fault.message)") }
                isOver = true
            case .clicked, .expired: isOver = true
            }
        }
        defer { practice.end() }
        Console.note(
            "Found a key with a GET at \(LocalCalendar.system().format(practice.time, "%H:%M:%S")). Wait for it…"
        )
        try practice.waitUntilLive().print()
        // GNOME takes a program's popups down when it exits.
        MainLoop.run(atMostMilliseconds: 5000) { isOver }
    }
}

extension Popup {
    func print() throws(Failure) {
        try Console.print(
            "\n"
                + ([Styled(title.text, .yellow, .bold).rendered()] + body.map(\.text)).joined(separator: "\n")
        )
    }
}
