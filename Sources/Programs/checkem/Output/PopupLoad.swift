import Config
import Gets
import OTP
import Support
import Terminal
import Workflows

extension PopupLoad {
    private static let bearable = 10

    /// After accounts were added: if that made it too many, offers a limit on a terminal and else hints at one.
    @MainActor
    static func offerLimit(for accounts: [Account], config: Config) throws {
        let perDay = config.popupsPerDay(for: accounts, table: GetTable(config.enabledKinds))
        guard perDay > Double(bearable), config.notify.dailyLimit == 0 else { return }
        let file = ConfigFile()
        guard Console.isInteractive else {
            return Console.hint(
                "that is \(phrase(perDay: perDay)); \"daily-limit = \(bearable)\" under [notify] in gets.toml keeps the rarest"
            )
        }
        guard
            try Prompt.confirm(
                "That is \(phrase(perDay: perDay)). Set daily-limit to each day's \(bearable) rarest?")
        else { return }
        var limited = config.notify
        limited.dailyLimit = bearable
        try file.apply(ConfigEdit.changing(config.notify, to: limited))
        Console.note("Set daily-limit = \(bearable) in \(file.path.printable)")
    }
}
