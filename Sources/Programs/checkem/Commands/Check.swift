import Arguments
import Config
import Context
import Platform
import Support
import Terminal
import Vault

enum Check {
    static let command = Command(
        "check", "validate a config file",
        details:
            "Checks your own gets.toml unless FILE is given; - is standard input. With --json it prints the config as understood.",
        operands: [Operand("FILE", .optional, .file)], options: [.json], examples: ["checkem check"]
    ) { invocation in
        let given = invocation.operands.first.map(InputFile.init)
        let file = given.map { ConfigFile(path: $0.name) } ?? ConfigFile()
        let bytes = try given?.read(limit: Limits.configBytes)
        let config = try bytes.map(file.parse) ?? file.load()
        let accounts = config.notify.hasMutes ? Vault.accountsIfOpen() : nil
        config.warnings(for: accounts).forEach(Console.warn)
        if invocation.has(.json) { return try Console.print(json: Understood(config)) }
        let verdict =
            bytes != nil || Files.exists(file.path) ? "is fine" : "does not exist, so the defaults apply"
        let table = Rules(config).table
        try Console.print(
            "\(Paths.abbreviated(file.path)) \(verdict): \(table.kinds.count.counted("kind")) on, \(table.count.counted("code")) in a million"
        )
        guard let accounts else { return }
        for entry in config.notify.mute {
            let count = accounts.count { Notify.entry(entry, mutes: $0) }
            try Console.print("mute \(entry.quoted) silences \(count.counted("account"))")
        }
        for group in config.notify.muteGroups {
            let count = accounts.count { $0.details.isIn(group: group) }
            try Console.print("mute-groups \(group.quoted) silences \(count.counted("account"))")
        }
    }

    /// The config in its own shape, with every default filled in and every kind's switch worked out.
    private struct Understood: Encodable {
        struct Custom: Encodable {
            let name: String, title: String
            let codes: [String]
        }

        /// Text, as long as there are not several.
        struct Ranges: Encodable {
            let texts: [String]

            func encode(to encoder: any Encoder) throws {
                if texts.count > 1 {
                    try texts.encode(to: encoder)
                } else {
                    try (texts.first ?? "off").encode(to: encoder)
                }
            }
        }

        struct Backups: Encodable {
            let folder: String?
            let keep: Int
        }

        struct Notify: Encodable {
            let sound: Bool, showCode: Bool
            let headsUp: String, headsUpFrom: String
            let dailyLimit: Int, dailyBest: Int
            let quietHours: Ranges
            let mute: [String], muteGroups: [String]

            enum CodingKeys: String, CodingKey {
                case sound, mute
                case muteGroups = "mute-groups"
                case showCode = "show-code"
                case headsUp = "heads-up"
                case headsUpFrom = "heads-up-from"
                case dailyLimit = "daily-limit"
                case dailyBest = "daily-best"
                case quietHours = "quiet-hours"
            }
        }

        let gets: [String: Bool]
        let custom: [Custom]
        let notify: Notify
        let privacy: [String: Bool]
        let horizon: [String: Int]
        let icons: [String: String]
        let backup: Backups
        let follow: [[String: String]]

        init(_ config: Config) {
            let kinds = config.catalogue.kinds
            let settings = config.notify
            gets = Dictionary(kinds.map { ($0.name, $0.isOn(under: config.switches)) }) { $1 }
            custom = kinds.filter { $0.family == .custom }.map {
                Custom(name: $0.name, title: $0.title, codes: $0.masks.map(\.text))
            }
            notify = Notify(
                sound: settings.sound, showCode: settings.showCode,
                headsUp: Span.text(seconds: settings.headsUp),
                headsUpFrom: settings.headsUpFrom.rawValue, dailyLimit: settings.dailyLimit,
                dailyBest: settings.dailyBest ?? 0,
                quietHours: Ranges(texts: settings.quietHours.map(\.description)), mute: settings.mute,
                muteGroups: settings.muteGroups)
            privacy = ["hide-codes": config.privacy.hidesCodes, "search": config.privacy.allowsSearch]
            horizon = ["days": config.horizonDays, "workers": config.workers].compactMapValues { $0 }
            icons = ["url": config.iconURL]
            backup = Backups(folder: config.backupFolder, keep: config.backupsKept)
            follow = config.followedFolders.map { ["folder": $0] }
        }
    }
}
