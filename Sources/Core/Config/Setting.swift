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

/// One key of gets.toml. The reader, `check`, the template, edits and the window are all driven by these.
package struct Setting<Value: Sendable>: AnySetting {
    package let table: Table
    package let key: String
    package let path: WritableKeyPath<Config, Value> & Sendable
    let format: ValueFormat<Value>
    /// The title of its row in the window, if it has one.
    package var label: Message?
    /// Its comment in the template, which is always English.
    package let comment: StaticString
    /// What the template shows, as a comment, in place of the default.
    package var example: String?

    /// The subtitle of its row in the window: the comment, in the user's language.
    package var subtitle: Message { Message(comment) }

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
    var comment: StaticString { get }
    var example: String? { get }

    func read(_ node: TOMLNode, into config: inout Config) throws(ConfigError)
    func copy(from source: Config, to config: inout Config)
    /// Returns the key's value, or nil if it is not set.
    func value(in config: Config) -> TOMLValue?
}

package enum Settings {
    static let all: [any AnySetting] = [
        Setting(
            table: .notify, key: "popups", path: \.notify.popups, format: .boolean, label: "Show Popups",
            comment: "A popup at each GET's instant"),
        Setting(
            table: .notify, key: "sound", path: \.notify.sound, format: .boolean, label: "Play a Sound",
            comment: "A sound with each GET"),
        Setting(
            table: .notify, key: "show-code", path: \.notify.showCode, format: .boolean,
            label: "Show the Code", comment: "Digits, kind and account in a GET's popup"),
        headsUp, headsUpFrom, dailyBest, quietHours, mute,
        Setting(
            table: .notify, key: "mute-groups", path: \.notify.muteGroups, format: .texts("a list of groups"),
            comment: "No popups for these groups", example: #"["Finance"]"#),
        hideCodes, search,
        lockAfter,
        Setting(
            table: .lock, key: "allow-plain-keyring", path: \.lock.allowsPlainKeyring, format: .boolean,
            comment: "Store keys unsealed even in a keyring that has no password"),
        Setting(
            table: .backup, key: "folder", path: \.backupFolder, format: .folder,
            comment: "\"checkem backup --to FOLDER\" sets this, with a password",
            example: #""~/Backups/checkem""#),
        Setting(
            table: .backup, key: "keep", path: \.backupsKept, format: .integer(in: 1...10_000),
            comment: "How many of the newest stay, besides the last of each month"),
        Setting(
            table: .horizon, key: "days", path: \.horizonDays, format: .integer(in: 2...366),
            comment: "Whole local days to look ahead, 2 to 366"),
        Setting(
            table: .horizon, key: "workers", path: \.workers,
            format: .optionalInteger(in: Config.workerRange),
            comment: "The default leaves one core free", example: "3"),
        Setting(
            table: .icons, key: "url", path: \.iconURL, format: .iconURL,
            comment: "Asked only when you fetch icons", example: #""https://icons.example/{domain}""#),
    ]

    package static let hideCodes: Setting<Bool> = Setting(
        table: .privacy, key: "hide-codes", path: \.privacy.hidesCodes, format: .boolean, label: "Hide Codes",
        comment: "Dots in place of a code, until you copy it")
    package static let search: Setting<Bool> = Setting(
        table: .privacy, key: "search", path: \.privacy.allowsSearch, format: .boolean,
        label: "Desktop Search", comment: "Find accounts in GNOME's overview and in KRunner")
    package static let lockAfter: Setting<Int> = Setting(
        table: .lock, key: "after", path: \.lock.after, format: .span(upTo: 30 * LocalCalendar.secondsPerDay),
        label: "Lock After", comment: "The lock closes this long after opening, at the latest")
    package static let headsUp: Setting<Int> = Setting(
        table: .notify, key: "heads-up", path: \.notify.headsUp, format: .span(upTo: 12 * 3600),
        label: "Heads-Up", comment: "A warning this long before a GET; \"off\" for none")
    package static let headsUpFrom: Setting<Tier> = Setting(
        table: .notify, key: "heads-up-from", path: \.notify.headsUpFrom, format: .tier,
        label: "Heads-Up For", comment: "The commonest tier that gets one")
    package static let dailyBest: Setting<Int?> = Setting(
        table: .notify, key: "daily-best", path: \.notify.dailyBest, format: .cap, label: "Daily Best",
        comment: "At most this many GETs a day, while you are there; 0 is all", example: "5")
    package static let quietHours: Setting<[QuietHours]> = Setting(
        table: .notify, key: "quiet-hours", path: \.notify.quietHours, format: .quietHours,
        label: "Quiet Hours", comment: "No popups at these times",
        example: #"["23:00-07:00", "mon-fri 09:00-12:00"]"#)
    package static let mute: Setting<[String]> = Setting(
        table: .notify, key: "mute", path: \.notify.mute, format: .texts("a list of account names"),
        label: "Mute Accounts That Match", comment: "No popups for an account that matches one of these",
        example: #"["Bank"]"#)
}
