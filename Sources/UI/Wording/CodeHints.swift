import Support

extension Failure.Clause {
    /// The next step for this clause's code, where one suits every front end.
    var codeHint: Message? {
        switch code {
        case .noPasswordWindow: "install checkem-gtk or pinentry"
        case .noPairingWindow: "install checkem-gtk, or pair it with \"checkem edit --site\""
        case .noMatch where has("nearest"): "did you mean {nearest}?"
        case .emptyGroup where has("groups"): "the groups are {groups}"
        case .notUTF8: "save it as UTF-8, or convert it with \"iconv -f WINDOWS-1252 -t UTF-8\" or its like"
        case .lockFromLaterVersion: "upgrade this machine"
        case .severalMatches: "give more of the name, or the id"
        case .pushEnrolment: "on the set-up page, choose to use a different authenticator app"
        case .hexadecimalKey: "\"xxd -r -p | base32\" converts it"
        case .badKeyCharacter: "a key has no 0, 1, 8 or 9: look for an O, an I or a B"
        case .writerStopped: "let it finish with \"fg\", or end it"
        case .writerBusy: "try again when it has finished"
        case .helperMissing, .helperMisunderstood:
            "install checkem again, so that its programs are of one version"
        case .hotkeyTaken: "choose another key"
        case .keyboardNotGranted: "switch on remote interaction when it asks"
        case .typingProgramMissing: "install {program}"
        case .unknownKernel: "it can run {kernels}"
        case .kernelComputesWrongly, .kernelDisagrees: "set CHECKEM_KERNEL=gcrypt, and report this as a bug"
        case .keyringLocked: "unlock it, or allow access when it asks, and try again"
        case .keyringFrozen: "restart it, or log out and in again"
        case .keyringTooNew: "log out and in again"
        case .keyringDiskReadOnly, .keyringDiskFull: "make it writable, or make room on it"
        case .saveUnconfirmed, .saveOverdue: "save it there, or check after your next login"
        case .noCamera: "connect one, or switch it on"
        case .cameraForbidden: "join the group \"video\""
        case .cameraBusy: "close that one"
        case .unknownPictureFormat: "save it as PNG or JPEG"
        case .archiveDamaged: "export or download it again"
        case .clipboardNeedsWindow: "install Xwayland, and log in again"
        case .clipboardOwnerFrozen: "copy it again"
        case .kindsRecoveredAside: "copy them into gets.toml"
        case .noPhoneBackup:
            "in the phone's app, turn on automatic backups with a password, and sync their folder to here"
        case .notPicture: "use a PNG, JPEG or SVG file"
        case .cannotDrawCard: "install librsvg2-common, or save it as an SVG"
        case .noCurl: "install it"
        case .noIconHelper: "install checkem again"
        case .severalBareKeys: "add keys one at a time"
        case .wouldBeInClear: "give the keyring a password first"
        case .purgeNeedsWholeName: "to delete it for good, give its whole name or its id"
        case .daemonRunning: "\"checkem status\" says what it is doing"
        case .screenShared: "a search still finds an account, and its code can be copied"
        case .insideFollowedFolder: "give each a folder of its own"
        case .exportWouldLack: "export to a new file"
        case .newerBackupsClosed, .olderBackupsClosed:
            "recover again with any other password that you have used"
        case .daemonSilent: "restart it with \"systemctl --user restart checkemd\""
        case .folderSilent: "check its network or its drive"
        case .transferChanged: "start again"
        default: nil
        }
    }
}
