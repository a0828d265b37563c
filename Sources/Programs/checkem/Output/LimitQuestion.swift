import Config
import Support
import Terminal
import Workflows

extension PopupLimitOffer {
    /// Asks on a terminal, and else hints.
    @MainActor
    func make() throws {
        let load = PopupLoad.phrase(perDay: popupsPerDay)
        guard Console.isInteractive else {
            return Console.hint(
                "that is \(load); \"daily-limit = \(Self.limit)\" under [notify] in gets.toml keeps the rarest"
            )
        }
        guard try Prompt.confirm("That is \(load). Set daily-limit to each day's \(Self.limit) rarest?")
        else { return }
        let file = ConfigFile()
        try file.apply(edits)
        Console.note("Set daily-limit = \(Self.limit) in \(file.path.printable)")
    }
}
