import Config
import Terminal

extension PopupLimitOffer {
    func hint() {
        Console.hint(
            "that is \(load.phrase); \"checkem setup popups\" keeps each day's best, as \"daily-best = \(Self.best)\" in gets.toml does"
        )
    }
}
