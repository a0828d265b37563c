import Accounts
import Config
import Import
import TestSupport

let hour = 3600
let day = 86400
/// A midnight in UTC.
let midnight = 20_000 * day

/// Accounts A to E, and their codes by the seconds after `midnight`.
struct Scene {
    var rig: Rig
    let accounts: [Account]
    let config: Config

    init(
        notify: String = "heads-up = 'off'", at start: Int = 0, capacity: Int = 1000,
        _ codes: [(String, Int, String)]
    ) throws {
        var random = SeededRandom(seed: 1)
        accounts = try ["A", "B", "C", "D", "E"].map { try random.account($0) }
        config = try Config(toml: "[notify]\n" + notify)
        rig = Rig(time: midnight + start, capacity: capacity) { account, times in
            codes.filter { $0.0 == account.issuer && times.contains(midnight + $0.1) }.map {
                (midnight + $0.1, $0.2)
            }
        }
        load()
    }

    mutating func load() {
        rig.send(.configLoaded(config))
        rig.send(.keyringRead(accounts))
    }

    mutating func run(until time: Int) { rig.run(until: midnight + time) }

    var log: [String] {
        rig.shown.map { "\($0.time - midnight) \($0.popup.title.text.drop { !$0.isLetter })" }
    }
    var screen: [String] {
        rig.onScreen.values.map { ([$0.title.text] + $0.body.map(\.text)).joined(separator: "|") }
    }
}
