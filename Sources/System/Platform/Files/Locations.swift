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
    package var lastGoodConfig: String { state + "/last-good.toml" }
    package var installation: String { state + "/installation" }
    package var knownAccounts: String { state + "/census.json" }
    package var lastBackup: String { state + "/backup.json" }
    package var backupSetup: String { state + "/backup-setup.json" }
    package var phoneBackups: String { state + "/phone-backups.json" }
    package var clicks: String { state + "/clicks.json" }
    package var dailyTally: String { state + "/daily-tally" }
    package var pause: String { state + "/paused-until" }
    package var typingPermission: String { state + "/typing-permission" }
    package var limitOffered: String { state + "/limit-offered" }
    package var setup: String { state + "/setup.json" }
    package var recentUse: String { state + "/recent" }
    package var lockSeen: String { state + "/lock-on" }
    package var exposureTold: String { state + "/plain-keyring-told" }

    package var pictures: String { data + "/pictures" }
    package var cachedPictures: String { cache + "/pictures" }
    package var shownPopups: String { runtime + "/announced" }
    package var opening: String { runtime + "/opening.json" }
    package var waitingTold: String { runtime + "/waiting-told" }
    package var takenCodes: String { runtime + "/taken" }
    package var badges: String { runtime + "/badges" }

    package func failure(ofJob name: String) -> String { "\(state)/\(name)-trouble.json" }

    package func lock(_ subject: String) -> String { "\(state)/\(subject).lock" }
}
