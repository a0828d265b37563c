import Config
import Context
import Platform
import Terminal

extension PopupLimitOffer {
    /// Asks on a terminal, and else hints.
    @MainActor
    func make(in context: Context) throws {
        let load = load.phrase
        guard Console.isInteractive else {
            return Console.hint(
                "that is \(load); \"daily-best = \(Self.best)\" under [notify] in gets.toml keeps each day's best"
            )
        }
        guard
            let isAccepted = try Prompt.offer("That is \(load). Keep only each day's \(Self.best) best GETs?")
        else { return }
        let file = context.configFile
        let config = try file.update { Self.answer(accepting: isAccepted, in: &$0) }
        Console.note("Set daily-best = \(config.notify.dailyBest ?? 0) in \(Paths.abbreviated(file.path))")
    }
}
