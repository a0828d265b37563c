import Config
import Support
import Terminal

extension PopupLimitOffer {
    func hint() {
        Console.hint(
            "that is \(load.estimate.text); \"checkem setup popups\" keeps each day's best, as \"daily-best = \(Self.best)\" in gets.toml does"
        )
    }
}
