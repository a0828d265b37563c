/// Where each of our files is. docs/security.md says what they hold.
package struct Locations: Sendable {
    package let config: String
    package let state: String
    package let data: String
    package let cache: String
    /// The folder that is emptied at logout.
    package let runtime: String

    /// The user's own, under the XDG base directories.
    package init() {
        config = Paths.configHome + "/checkem"
        state = Paths.stateHome + "/checkem"
        data = Paths.dataHome + "/checkem"
        cache = Paths.cacheHome + "/checkem"
        runtime = Paths.runtimeHome + "/checkem"
    }

    package init(under root: String) {
        config = root + "/config"
        state = root + "/state"
        data = root + "/data"
        cache = root + "/cache"
        runtime = root + "/runtime"
    }

    package var configFile: String { config + "/gets.toml" }
    package var ownIcons: String { config + "/icons" }
    package var pictures: String { data + "/pictures" }
    package var cachedPictures: String { cache + "/pictures" }
    package var takenCodes: String { runtime + "/taken" }
    package var badges: String { runtime + "/badges" }
    var watchers: String { runtime + "/watchers" }

    package func path(of name: StateName) -> String {
        "\(name.endsAtLogout ? runtime : state)/\(name.rawValue)"
    }

    package func file<Value>(_ name: StateName, of _: Value.Type = Value.self) -> StateFile<Value> {
        StateFile(path(of: name))
    }

    /// An empty file that says something by being there.
    package func marker(_ name: StateName) -> StateFile<String> { file(name) }

    package func path(of lock: LockName) -> String { "\(state)/\(lock.rawValue).lock" }
}

/// Every state file. Released versions have written these names.
package enum StateName: String, Sendable {
    case lastGoodConfig = "last-good.toml"
    case installation
    case knownAccounts = "census.json"
    case lastBackup = "backup.json"
    case backupSetup = "backup-setup.json"
    case backupFailure = "backup-trouble.json"
    case followFailure = "follow-trouble.json"
    case phoneBackups = "phone-backups.json"
    case copies = "copies.json"
    case clicks = "clicks.json"
    case missedGets = "missed.json"
    case dailyTally = "daily-tally"
    case pause = "paused-until"
    case typingPermission = "typing-permission"
    case limitOffered = "limit-offered"
    case packedExtension = "browser.json"
    case setup = "setup.json"
    case recentUse = "recent"
    case lockSeen = "lock-on"
    case plainKeyringTold = "plain-keyring-told"
    case shownPopups = "announced"
    case unlockedKeys = "opening.json"
    case waitingTold = "waiting-told"

    fileprivate var endsAtLogout: Bool { [.shownPopups, .unlockedKeys, .waitingTold].contains(self) }
}

/// The file locks that keep two writers apart.
package enum LockName: String, Sendable {
    case accounts, collection, config, backup, follow, missed
}
