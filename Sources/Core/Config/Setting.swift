import Gets
import Support

/// The tables of gets.toml, in the order of the template.
package enum Table: String, CaseIterable, Sendable {
    case gets, custom, notify, privacy, lock, backup, follow, horizon, icons

    var heading: String { self == .custom || self == .follow ? "[[\(rawValue)]]" : "[\(rawValue)]" }

    package var settings: [any AnySetting] { Settings.all.filter { $0.table == self } }

    /// The keys that it takes. Those of `[gets]` depend on the catalogue.
    var keys: [String] {
        self == .custom ? ["name", "title", "codes"] : self == .follow ? ["folder"] : settings.map(\.key)
    }
}

/// One key of gets.toml. The reader, `check`, the template, edits and the window all follow from this.
package struct Setting<Value: Sendable>: AnySetting {
    package let table: Table
    package let key: String
    package let path: WritableKeyPath<Config, Value> & Sendable
    let format: ValueFormat<Value>
    /// Its row in the window, if it has one.
    package var title: String = ""
    package let summary: String
    /// What the template shows, as a comment, in place of the default.
    package var example: String?

    package func read(_ node: TOMLNode, into config: inout Config) throws(ConfigError) {
        config[keyPath: path] = try format.read(node)
    }

    package func value(in config: Config) -> TOMLValue? { format.write(config[keyPath: path]) }

    package func copy(from source: Config, to config: inout Config) {
        config[keyPath: path] = source[keyPath: path]
    }
}

package protocol AnySetting: Sendable {
    var table: Table { get }
    var key: String { get }
    var summary: String { get }
    var example: String? { get }

    func read(_ node: TOMLNode, into config: inout Config) throws(ConfigError)
    func copy(from source: Config, to config: inout Config)
    /// Nil for a key that is not set.
    func value(in config: Config) -> TOMLValue?
}

package enum Settings {
    static let all: [any AnySetting] = [
        Setting(
            table: .notify, key: "sound", path: \.notify.sound, format: .boolean, title: "Play a Sound",
            summary: "A sound with each GET"),
        Setting(
            table: .notify, key: "show-code", path: \.notify.showCode, format: .boolean,
            title: "Show the Code", summary: "Digits, kind and account in a GET's popup"),
        headsUp, headsUpFrom, dailyBest, quietHours, mute,
        Setting(
            table: .notify, key: "mute-groups", path: \.notify.muteGroups, format: .texts("a list of groups"),
            summary: "No popups for these groups", example: #"["Finance"]"#),
        hideCodes, search,
        lockAfter,
        Setting(
            table: .lock, key: "allow-plain-keyring", path: \.lock.allowsPlainKeyring, format: .boolean,
            summary: "Store keys unsealed even in a keyring that has no password"),
        Setting(
            table: .backup, key: "folder", path: \.backupFolder, format: .folder,
            summary: "\"checkem backup --to FOLDER\" sets this, with a password",
            example: #""~/Backups/checkem""#),
        Setting(
            table: .backup, key: "keep", path: \.backupsKept, format: .integer(in: 1...10_000),
            summary: "How many of the newest stay, besides the last of each month"),
        Setting(
            table: .horizon, key: "days", path: \.horizonDays, format: .integer(in: 2...366),
            summary: "Whole local days to look ahead, 2 to 366"),
        Setting(
            table: .horizon, key: "workers", path: \.workers,
            format: .optionalInteger(in: Config.workerRange),
            summary: "The default leaves one core free", example: "3"),
        Setting(
            table: .icons, key: "url", path: \.iconURL, format: .iconURL,
            summary: "Asked only when you fetch icons", example: #""https://icons.example/{domain}""#),
    ]

    package static let hideCodes: Setting<Bool> = Setting(
        table: .privacy, key: "hide-codes", path: \.privacy.hidesCodes, format: .boolean, title: "Hide Codes",
        summary: "Dots in place of a code, until you copy it")
    package static let search: Setting<Bool> = Setting(
        table: .privacy, key: "search", path: \.privacy.allowsSearch, format: .boolean,
        title: "Desktop Search", summary: "Find accounts in GNOME's overview and in KRunner")
    package static let lockAfter: Setting<Int> = Setting(
        table: .lock, key: "after", path: \.lock.after, format: .span(upTo: 30 * LocalCalendar.secondsPerDay),
        title: "Lock After", summary: "The lock closes this long after opening, at the latest")
    package static let headsUp: Setting<Int> = Setting(
        table: .notify, key: "heads-up", path: \.notify.headsUp, format: .span(upTo: 12 * 3600),
        title: "Heads-Up", summary: "A warning this long before a GET; \"off\" for none")
    package static let headsUpFrom: Setting<Tier> = Setting(
        table: .notify, key: "heads-up-from", path: \.notify.headsUpFrom, format: .tier,
        title: "Heads-Up For", summary: "The commonest tier that gets one")
    package static let dailyBest: Setting<Int?> = Setting(
        table: .notify, key: "daily-best", path: \.notify.dailyBest, format: .cap, title: "Daily Best",
        summary: "At most this many GETs a day, while you are there; 0 is all", example: "5")
    package static let quietHours: Setting<[QuietHours]> = Setting(
        table: .notify, key: "quiet-hours", path: \.notify.quietHours, format: .quietHours,
        title: "Quiet Hours", summary: "No popups at these times",
        example: #"["23:00-07:00", "mon-fri 09:00-12:00"]"#)
    package static let mute: Setting<[String]> = Setting(
        table: .notify, key: "mute", path: \.notify.mute, format: .texts("a list of account names"),
        title: "Mute Accounts That Match", summary: "No popups for an account that matches one of these",
        example: #"["Bank"]"#)
}
