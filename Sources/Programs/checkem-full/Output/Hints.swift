import Support
import Terminal
import Wording

extension Failure {
    /// The next step, for somebody at a terminal.
    var advice: String? { hint ?? remedy?.hint }
}

extension Remedy {
    var hint: String {
        switch self {
        case .addAccount: "add one with \"checkem add\""
        case .nameBareKey: "give it to \"checkem add --issuer SITE --name USER\""
        case .listKinds: "\"checkem gets\" lists the kinds"
        case .listFormats: "\"checkem import --help\" lists the apps whose exports it reads"
        case .decryptOpenPGP: "pipe \"gpg -d\" into \"checkem import -\""
        case .importIconPack: "give it to \"checkem icons import\""
        case .scanScreen: "show its QR code and run \"checkem add --screen\""
        case .takeScreenshot:
            "install your desktop's xdg-desktop-portal, or take a screenshot and use --image or --clipboard"
        case .useOwnScreenshot: "take one yourself, and use --image or --clipboard"
        case .allowScreenshots:
            """
            take one yourself and use --image or --clipboard, or have the desktop ask again with "busctl --user \
            call org.freedesktop.impl.portal.PermissionStore /org/freedesktop/impl/portal/PermissionStore \
            org.freedesktop.impl.portal.PermissionStore DeletePermission sss screenshot screenshot ''"
            """
        case .restoreLost:
            "run \"checkem recover\"; if they are meant to be gone, run \"checkem doctor --forget-lost\""
        case .nameBackupFolder:
            "run \"checkem recover FOLDER\" with a folder of backups; if no account is wanted back, run \"checkem doctor --forget-lost\""
        case .recoverKey:
            "\"checkem recover\" brings it back, and \"checkem backup --to FOLDER\" makes a new one"
        case .backUpNow: "run \"checkem backup\""
        case .newBackupPassword: "if it is forgotten, set a new one now with \"checkem backup --to FOLDER\""
        case .setUpBackups: "run \"checkem backup --to FOLDER\""
        case .followAgain: "run \"checkem follow FOLDER\", with the phone's password"
        case .answerFollow: "run \"checkem follow\" in a terminal to choose, or with --yes to remove them"
        case .allowAccess: "run \"checkem backup\" or \"checkem follow\", and allow it when the keyring asks"
        case .followInstead: "\"checkem follow FOLDER\" brings its accounts, and keeps in step with it"
        case .copyElsewhere:
            "give \"checkem backup --to\" a synced folder or another drive, or run \"checkem qr --all --not-on-phone\""
        case .settleKeys: "run \"checkem settle QUERY --use-phone\" or \"checkem settle QUERY --keep\""
        case .openLock: "open it with \"checkem unlock\""
        case .givePassword: "run \"checkem unlock\", and then this again within a minute"
        case .turnLockOn: "turn on the lock with \"checkem lock --on\""
        case .replaceLock: "\"checkem recover\" brings them back from your backups"
        case .mergeLock: "give that password to \"checkem lock --merge\""
        case .newLockPassword: "give it to \"checkem lock --change-password\" to set a new password"
        case .acceptLockTime: "if you changed it, run \"checkem lock --accept\""
        case .chooseCamera: "name another with --device"
        case .setUpKeyring:
            """
            start GNOME Keyring or KWallet, or open a KeePassXC database with Secret Service integration \
            on; if one is running but empty, "checkem add" sets it up
            """
        }
    }
}

extension Console {
    static func warn(of failure: Failure) {
        warn(failure.message)
        if let advice = failure.advice { hint(advice) }
    }

    static func report(_ failure: Failure) {
        error(failure.message)
        if let advice = failure.advice { hint(advice) }
    }
}
