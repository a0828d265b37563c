import Gets
import Names
import Support

/// The validated contents of gets.toml. `Config()` has the defaults, which apply if the file is missing.
package struct Config: Equatable, Sendable {
    package static let workerRange: ClosedRange<Int> = 1...256

    /// The lines of `[gets]`, by normalised name.
    package var switches: [String: Bool] = ["ultra-rare": true, "rare": true, "common": false]
    package var catalogue: Catalogue = Catalogue()
    package var notify: Notify = Notify()
    package var privacy: Privacy = Privacy()
    package var lock: LockSettings = LockSettings()
    package var horizonDays: Int = 7
    /// The number of search workers. Nil leaves one core free.
    package var workers: Int?
    package var iconURL: String = "https://www.google.com/s2/favicons?domain={domain}&sz=128"

    /// The folder for backups. Like a followed folder, it is absolute or starts with "~/".
    package var backupFolder: String?
    package var backupsKept: Int = 10
    package var followedFolders: [String] = []

    package init() {}

    /// Whether popups and other unrequested displays may show a GET's digits, kind and account.
    package var showsGets: Bool { notify.showCode && !privacy.hidesCodes }

    /// The kinds that are turned on, rarest first.
    package var enabledKinds: [Kind] { catalogue.kinds.filter { $0.isOn(under: switches) } }

    /// Turns a kind, a type or a tier on or off, overriding any more specific line for its kinds.
    package mutating func turn(_ name: String, on: Bool) throws(Failure) {
        switches[name] = on
        for kind in try catalogue.kinds(named: name) where kind.isOn(under: switches) != on {
            switches[kind.name] = on
        }
    }

    /// Copies from `other` each key that is at its default here, except followed folders and custom kinds.
    package mutating func fillGaps(from other: Config) {
        let defaults = Config()
        for setting in Settings.all where setting.value(in: self) == setting.value(in: defaults) {
            setting.copy(from: other, to: &self)
        }
        for (name, isOn) in other.switches
        where switches[name] == defaults.switches[name] && catalogue.names.contains(name) {
            switches[name] = isOn
        }
    }

    /// Warnings about probable mistakes in a valid file. Mutes are checked only if the accounts are known.
    package func warnings(for accounts: [AccountInfo]?) -> [Failure] {
        let unmatched = notify.mute.filter { text in
            accounts?.contains { Notify.entry(text, mutes: $0) } == false
        }
        let emptyGroups = notify.muteGroups.filter { group in
            accounts?.contains { $0.info.isIn(group: group) } == false
        }
        return unmatched.map { Failure(.muteMatchesNothing, ["entry": $0.quoted]) }
            + emptyGroups.map {
                Failure(.mutedGroupEmpty, ["group": $0.quoted])
            }
    }

}

/// The `[privacy]` table.
package struct Privacy: Equatable, Sendable {
    /// Whether digits and the colours of GETs stay off the screen until they are asked for.
    package var hidesCodes: Bool = false
    /// Whether the desktop's own search finds accounts.
    package var allowsSearch: Bool = true

    package init() {}
}

/// The `[lock]` table.
package struct LockSettings: Equatable, Sendable {
    /// The most seconds that the lock stays open, or 0 for no limit.
    package var after: Int = 12 * 3600
    package var allowsPlainKeyring: Bool = false

    package init() {}
}

/// The `[notify]` table.
package struct Notify: Equatable, Sendable {

    package var popups: Bool = true
    package var sound: Bool = true
    package var showCode: Bool = true
    /// How many seconds before a GET its heads-up comes, or 0 for none.
    package var headsUp: Int = 300
    package var headsUpFrom: Tier = .ultraRare
    /// The most GETs to announce in a day. 0 announces all, and so does nil, which means not yet chosen.
    package var dailyBest: Int?
    package var quietHours: [QuietHours] = []
    package var mute: [String] = []
    package var muteGroups: [String] = []

    package init() {}

    /// The most GETs that may pop up in a day, if there is a limit.
    package var cap: Int? { dailyBest == 0 ? nil : dailyBest }

    package func mutes(_ account: some Findable) -> Bool {
        mute.contains { Self.entry($0, mutes: account) }
            || muteGroups.contains { account.info.isIn(group: $0) }
    }

    /// Whether any account or group is muted.
    package var hasMutes: Bool { !mute.isEmpty || !muteGroups.isEmpty }

    package static func entry(_ text: String, mutes account: some Findable) -> Bool {
        text.caseless == account.info.id.caseless || account.info.mentions(text)
    }

    /// Whether a kind gets a heads-up. A moment never does, since the time would give away a code such as `clock`.
    package func givesHeadsUp(for kind: Kind) -> Bool {
        headsUp > 0 && kind.tier <= headsUpFrom && kind.coincidence == nil
    }
}
