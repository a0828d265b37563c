import Support

extension Failure.Clause {
    /// The sentence for this clause's code. scripts/check-messages.py checks its labels against each use.
    var codeWording: Message {
        switch code {
        // General
        case .other: "something went wrong"
        case .unexpected: "{error}"
        case .place: "{name}"
        case .line: "line {line}"
        case .reported: "{text}"
        case .unreadableInput: "the file cannot be read"
        case .configMistake: "gets.toml has a mistake"

        // Text and JSON
        case .notUTF8: "line {line} is not UTF-8"
        case .jsonMalformed: "the JSON is malformed"
        case .jsonWrongShape: "the JSON is malformed, or not of the expected shape"
        case .jsonKeyMissing: Message("{place} is missing", ["place": jsonPlace("path")])
        case .jsonWrongType: Message("{place} has the wrong kind of value", ["place": jsonPlace("path")])
        case .jsonCutShort: "the JSON is cut short"
        case .jsonUnclosedString: "a closing quotation mark is missing"
        case .jsonSeparatorMissing: "a comma or a colon is missing"
        case .jsonTooDeep:
            Message(
                "the JSON is nested deeper than the limit of {count} level",
                plural: "the JSON is nested deeper than the limit of {count} levels")
        case .jsonUnmatchedBracket: "a bracket has no partner"
        case .jsonUnquotedText: "there is text outside straight quotation marks"

        // Cryptography and the lock
        case .md5Refused: "libgcrypt refuses MD5: {reason}"
        case .keyRefused: "libgcrypt refuses this {algorithm} key: {reason}"
        case .md5Unsupported: "the algorithm MD5 is not supported"
        case .unknownAlgorithm: "the algorithm is none of SHA1, SHA224, SHA256, SHA384 and SHA512"
        case .sealingKeyDamaged: "its key is damaged"
        case .wrappedKeyDamaged: "it is damaged"
        case .lockFromLaterVersion: "the lock was set by a later version"
        case .noMemoryForPassword: "the password cannot be checked without {mebibytes} MiB of free memory"
        case .lockClosed: "Check 'em is locked"

        // Accounts
        case .noAccounts: "there are no accounts yet"
        case .severalMatches:
            Message(
                "{count} account matches {query}:{accounts}",
                plural: "{count} accounts match {query}:{accounts}")
        case .noMatch where has("query") && has("accounts"):
            "no account matches {query}; the nearest are:{accounts}"
        case .noMatch where has("query"): "no account matches {query}"
        case .noMatch where has("accounts"): "no account matches that; the nearest are:{accounts}"
        case .noMatch: "no account matches that"
        case .emptyGroup: "no account is in the group {group}"
        case .pushEnrolment: "this is a Microsoft Authenticator push enrolment, which holds no key"
        case .notOTPAuth: "this is not an otpauth:// URI"
        case .badNumber: "\"{parameter}\" is not a whole number in range"
        case .twoSecrets: "the URI has two different secrets"
        case .noSecret: "the URI has no secret"
        case .unknownScheme: "the type is not totp, hotp, steam, yandex or motp"
        case .emptyKey: "the key is empty"
        case .hexadecimalKey: "the key looks hexadecimal, where base32 is needed"
        case .badKeyCharacter: "character {position} of the key is not a letter or a digit from 2 to 7"
        case .badYandexKey: "a Yandex key has 26 or 42 characters"
        case .badDigits: "a code has 5 to 10 digits, not {digits}"
        case .badPeriod: "the period must be 1 to {longest} seconds, not {period}"
        case .pinNotBase32: "\"pin\" is not base32"
        case .emptyPIN: "the PIN is empty"
        case .missingPIN: "its codes need a PIN, which was not given"
        case .iconTooLarge: "the icon is larger than the limit of {mebibytes} MiB"
        case .unknownIconFormat: "the icon is not a PNG, JPEG or SVG picture"

        // Files
        case .cannotOpen: "cannot open {path}"
        case .cannotRead: "cannot read {path}"
        case .cannotWrite: "cannot write {path}"
        case .cannotCreate: "cannot create {path}"
        case .cannotRemove: "cannot remove {path}"
        case .cannotLock: "cannot lock {path}"
        case .cannotWatch: "cannot watch {path}"
        case .danglingLink: "cannot read {path}: it is a link to nothing"
        case .notRegularFile: "cannot read {path}: it is not a file"
        case .fileTooLarge: "{path} is larger than the limit of {mebibytes} MiB"
        case .smallFileTooLarge:
            Message(
                "{path} is larger than the limit of {count} byte",
                plural: "{path} is larger than the limit of {count} bytes")
        case .writerStopped:
            "another Check 'em program (process {process}) was stopped in the middle of a change"
        case .writerBusy where has("process"):
            "another Check 'em program (process {process}) is still making a change"
        case .writerBusy: "another Check 'em program is still making a change"
        case .cannotUseInotify: "cannot use inotify"
        case .noWatchesLeft: "inotify has no watches left"
        case .changesNoticedLate: "changes to {path} are noticed late"
        case .cannotWatchDrives: "cannot watch for drives"

        // Processes, streams and the bus
        case .cannotRun: "cannot run {program}"
        case .commandFailed: "{command} failed"
        case .cannotStartThread: "cannot start a thread"
        case .cannotCreateTimer: "cannot create a timer"
        case .cannotSetTimer: "cannot set the timer"
        case .cannotMakePipe: "cannot make a pipe"
        case .cannotForbidCoreDumps: "cannot turn off core dumps"
        case .helperMissing: "the helper program {program} is not installed"
        case .helperMisunderstood: "{program} gave an answer that makes no sense"
        case .helperCrashed: "{program} stopped unexpectedly"
        case .cannotReadInput: "cannot read the input"
        case .inputTooLarge: "the input is larger than the limit of {mebibytes} MiB"
        case .cannotWriteOutput: "cannot write the output"
        case .cannotWriteReply: "cannot write the reply"
        case .cannotReachSessionBus: "cannot reach the session bus"
        case .cannotReachSystemBus: "cannot reach the system bus"
        case .noAnswer: "there was no answer"
        case .timedOut:
            Message("there was no answer in {count} second", plural: "there was no answer in {count} seconds")
        case .peerQuit: "it quit before it answered"
        case .noDescriptor: "the answer has no descriptor"
        case .portalQuit: "the portal quit"
        case .portalMisunderstood: "the portal's answer makes no sense"

        // The terminal
        case .noTerminal: "cannot ask without a terminal"
        case .cannotWriteTerminal: "cannot write the terminal"
        case .cannotReadAnswer: "cannot read the answer"
        case .cannotReadTerminalSettings: "cannot read the terminal's settings"
        case .cannotSetUpTerminal: "cannot set up the terminal"

        // The desktop
        case .settingNotWritable: "the desktop does not let its setting {key} be changed"
        case .libnotifyFailed: "libnotify will not start"
        case .hotkeysUnsupported: "this desktop does not let a program set a key"
        case .hotkeyTaken: "{key} is taken"
        case .cannotReachShortcuts: "cannot reach Plasma's shortcuts"
        case .noPasswordWindow: "there is no window to ask for the password in"
        case .noPairingWindow: "there is no window to pair {site} in"
        case .browserMessageTooLarge: "a message from the browser is larger than the limit of {kibibytes} KiB"
        case .browserMisunderstood: "cannot read the browser's message"
        case .pageIsNoSite: "this page is not on a site that can be paired"
        case .fieldGone: "the page has changed, so nothing was filled"
        case .noFieldForCounter: "no field for the code was found; click in it, and try again"
        case .cannotPackExtension: "cannot pack the browser's extension"
        case .noBrowser: "no browser was found that can take the extension"
        case .packingKeyDamaged:
            "the key for Chromium is damaged; take the extension away, and set it up again"
        case .notInstalled: "Check 'em is not installed"
        case .administratorRefused: "this needs an administrator's permission, which was not given"
        case .cannotType: "cannot type"
        case .typingRefused, .keyboardNotGranted: "the desktop did not allow typing"
        case .typingStopped: "the desktop stopped the typing"
        case .nowhereToType: "there is nothing to type into without a graphical session"
        case .typingProgramFailed: "{program} cannot type on this desktop"
        case .typingProgramMissing: "typing needs {program} on this desktop"
        case .cannotTurnOnNetworkTime: "cannot turn on automatic time"
        case .cannotReportToSystemd: "cannot report to systemd"
        case .noLogind: "going on without logind"
        case .cannotDelaySleep: "cannot delay sleep"
        case .cannotWatchLocker: "cannot watch the locker"
        case .sharingUnnoticed: "a shared screen cannot be noticed"
        case .cannotOpenDisplay: "cannot open the display {display}"

        // The GET search
        case .unknownKernel: "CHECKEM_KERNEL is {name}, which is no kernel that this processor can run"
        case .kernelComputesWrongly: "the {kernel} search kernel computes wrong {algorithm} codes"
        case .kernelDisagrees: "the {kernel} search kernel disagrees with libgcrypt"

        // The keyring
        case .keyringLocked: "the keyring is locked"
        case .noKeyring: "there is no keyring"
        case .cannotFindKeyring: "cannot find the keyring"
        case .cannotOpenKeyring: "cannot open the keyring"
        case .cannotReadKeyring: "cannot read the keyring"
        case .cannotWriteKeyring: "cannot write to the keyring"
        case .cannotUnlockKeyring: "cannot unlock the keyring"
        case .keyringFrozen: "the keyring does not answer"
        case .keyringQuitAtStart: "it quit just after it was started"
        case .keyringTooNew: "the keyring was created at this login, and cannot be used yet"
        case .itemWithheld: "the keyring did not allow access to it"
        case .undecryptableItem: "a value cannot be decrypted"
        case .promptUnanswered:
            Message(
                "its prompt was not answered in {count} minute",
                plural: "its prompt was not answered in {count} minutes")
        case .promptDismissed: "the keyring's prompt was dismissed"
        case .keyringDiskReadOnly:
            "the disk that holds {path} is read-only, so the keyring cannot save a change"
        case .keyringDiskFull: "the disk that holds {path} is full, so the keyring cannot save a change"
        case .saveUnconfirmed, .saveOverdue:
            has("program")
                ? "{program} took the change, but it is not known whether it has saved it"
                : "an unknown program took the change, but it is not known whether it has saved it"
        case .noScreenshot: "the desktop gave no screenshot"
        case .portalNamedNoFile: "the portal named no file"
        case .screenshotDeclined: "the screenshot was declined"
        case .screenshotUnanswered: "the desktop's question about a screenshot was not answered"
        case .screenshotsDenied: "screenshots were denied, and the desktop remembers that"
        case .screenshotFailed: "the desktop refused or failed to take a screenshot"
        case .screenUnreadable: "the display does not let programs see the screen"
        case .notTrueColour: "the display is not in true colour"
        case .noCamera: "there is no camera"
        case .notCamera: "{path} is not a camera"
        case .notFrameStream: "the device is neither a camera nor a stream of 8-bit PGM frames"
        case .cannotOpenCamera, .cameraForbidden: "cannot open the camera {path}"
        case .cannotReadCamera: "cannot read the camera {path}"
        case .noCameraFormat: "the camera {path} has no format that can be read"
        case .cameraTimedOut:
            Message(
                "the camera {path} sent no picture for {count} second",
                plural: "the camera {path} sent no picture for {count} seconds")
        case .cameraBusy: "another program is using the camera {path}"
        case .cameraDisconnected: "the camera {path} was disconnected"

        // Pictures and archives
        case .cannotReadPicture: "cannot read the picture"
        case .pictureTooLarge: "the picture is larger than the limit of {mebibytes} MiB"
        case .tooManyPixels:
            Message(
                "the picture is larger than the limit of {count} megapixel",
                plural: "the picture is larger than the limit of {count} megapixels")
        case .emptyPicture: "the picture is empty"
        case .unknownPictureFormat: "this is not a picture in a format that is installed here"
        case .pictureDamaged: "the picture is damaged, or too large for the memory that is free"
        case .cannotMakePNG: "cannot make a PNG"
        case .cannotShowPicture: "cannot show the picture"
        case .cannotWriteIcon: "cannot write the icon"
        case .badQRLength: "a QR code holds 1 to 2,953 bytes, not {length}"
        case .cannotReadArchive: "cannot read the archive"
        case .archiveTooLarge: "the archive is larger than the limit of {mebibytes} MiB"
        case .noMemoryForArchive: "there is no memory to open the archive"
        case .tooManyArchivedFiles: "the archive has more files than the limit of {limit}"
        case .archiveUnpacksTooLarge: "the archive unpacks to more than the limit of {mebibytes} MiB"
        case .archiveDamaged: "the zip archive is damaged or cut short"

        // The clipboard
        case .noClipboard: "there is no clipboard without a graphical session"
        case .clipboardNeedsWindow: "this desktop keeps its clipboard from programs without a window"
        case .compositorLost: "the connection to the compositor was lost"
        case .clipboardNotGranted: "the display did not hand over the clipboard"
        case .pasteNotGranted: "the display did not hand over what was copied"
        case .clipboardOwnerFrozen: "the program that was copied from does not answer"
        case .tooMuchCopied: "what was copied is larger than the limit of {mebibytes} MiB"
        case .cannotReadClipboard: "cannot read the clipboard"

        // The vault
        case .cannotReadCollection: "cannot read the collection"
        case .before1970: "there are no codes before 1970"
        case .notCollected: "this code is a GET, but it was not collected"
        case .cannotNoteTaking: "cannot note that this code was taken"
        case .notSite: "{address} is not the address of a site"
        case .insecureSite:
            "{site} is not encrypted, so others could pose as it; only https sites can be paired"
        case .tooManySites: "that is more than the limit of {limit} sites for an account"
        case .counterNotSaved: "the code is not given, since it could come again after a logout"
        case .aliasTaken: "{alias} already stands for {account}"
        case .sameKey: "{account} has that key already"
        case .noCounter: "{account} times its codes, and has no counter"
        case .nameTooLong: "a name is longer than the limit of {kibibytes} KiB"
        case .noteTooLong: "the note is longer than the limit of {kibibytes} KiB"
        case .tooManyGroups: "that is more than the limit of {limit} groups for an account"
        case .severalNewKeys: "a new key is one key or one URI, and there is more"
        case .keyOnClipboard: "the key may still be on the clipboard"
        case .collectionNotStored: "the accounts were stored, but not the collection"
        case .severalBareKeys: "there are several lines, and a bare key is one"
        case .cannotReadCatches: "cannot read one of the collection's items"
        case .keyNotKept: "the keyring did not keep it"
        case .cannotConfirmKey: "cannot confirm that it was stored"
        case .keyringOverfull:
            Message(
                "the keyring holds more than the limit of {count} account",
                plural: "the keyring holds more than the limit of {count} accounts")
        case .vaultFull:
            Message(
                "that would be more than the limit of {count} account",
                plural: "that would be more than the limit of {count} accounts")
        case .counterRunOut: "the counter of {account} has run out"
        case .emptyItem: "it is empty"
        case .changedTwice: "an account cannot be changed twice at once"
        case .accountTooLarge: "the account would be larger than the limit of {kibibytes} KiB"
        case .aliasLost: "{account} has lost its alias {alias}, which another account has"
        case .notesDoNotFit:
            "the two notes of {account} are too long together, so the other is among its earlier notes"
        case .notDisputed: "{account} has no disputed key"
        case .disputedKeyGone: "the phone's key for {account} has been deleted here"
        case .keyKnown: "that key is already there, as {account}"
        case .cannotReadItem: "cannot read the keyring item {id}"
        case .accountGone: "{account} is no longer there"
        case .accountRenamed: "{account} has been renamed meanwhile, and was not deleted"
        case .purgeNeedsWholeName: "no removed account matches, and {account} is in use"
        case .codeExpiring: "the code is about to expire"

        // Popups and the daemon
        case .cannotEnableService: "cannot turn the service on: {reason}"
        case .badPause: "{path} does not hold a time, so popups are not paused"
        case .mayRepeatPopup: "a restart could repeat a popup"
        case .popupServerSilent: "the notification server does not answer"
        case .getExpired: "the GET has expired"
        case .noPopupServer: "there is no notification server"
        case .noSession: "there is no desktop session"
        case .cannotListen: "cannot listen for requests, so each code is read from the keyring"
        case .daemonRunning: "checkemd is already running"
        case .sessionBusGone: "the session bus has gone away"
        case .popupServerUnreachable: "no notification server can be reached"
        case .popupRefused: "the notification server refuses a popup"
        case .catchWaiting: "a catch is waiting"
        case .daemonSilent: "checkemd does not answer"
        case .cannotShowPopup: "cannot show a popup"
        case .popupTimedOut: "the server does not answer"
        case .popupServerGone: "the server has gone"
        case .cannotReachPopupServer: "cannot reach a notification server"
        case .muteMatchesNothing: "\"mute\" has {entry}, which matches no account"
        case .mutedGroupEmpty: "\"mute-groups\" has {group}, which no account is in"

        // Backups and following
        case .backupBehind:
            Message(
                "it lacks the latest of {count} account", plural: "it lacks the latest of {count} accounts")
        case .backupsOff: "backups are off"
        case .noBackup: "there is no backup in {folder}"
        case .backupDamaged: "the newest backup is damaged"
        case .notNewestPassword: "that password does not open the newest backup"
        case .backupFolderUnknown: "the folder of the backups is not known"
        case .noOwnBackup: "there is no backup of Check 'em in {folder}"
        case .lockRecovered: "the lock is on again, and now has the password of your backups"
        case .opensNoBackup: "that password opens no backup in {folder}"
        case .backupItemsUnread:
            Message(
                "{count} item of the newest backup cannot be read",
                plural: "{count} items of the newest backup cannot be read")
        case .kindsRecoveredAside: "your own kinds of GET are in {path}"
        case .partialBackups:
            "these backups are from an earlier version, and hold no settings and no removed accounts"
        case .noPhoneBackup: "{folder} has no encrypted backup of Aegis, Ente, Stratum or Check 'em"
        case .backupDiffers: "it differs from what was written"
        case .cannotReadBack: "cannot read back {path}"
        case .nothingToExport: "there are no accounts to export"
        case .cannotCatchUp: "cannot catch up with the phone"
        case .notFollowing: "no folder is being followed"
        case .cannotCountLost: "cannot tell whether accounts are missing"
        case .noBackupKey: "the keyring has no key to write backups with"
        case .folderSilent: "the folder {folder} does not answer"
        case .backupNotTidied: "the backup was made, but a step after it failed"
        case .otherPhonePassword: "the stored password does not open the newest backup in {folder}"
        case .phonesFolder: "{folder} has a phone's backups, and none of Check 'em"
        case .nothingToSend: "there are no accounts to send"
        case .transferChanged: "the accounts have changed since the first code was shown"
        case .onlyOnThisDisk:
            has("accounts")
                ? Message(
                    "{count} account exists only on this disk: {accounts}",
                    plural: "{count} accounts exist only on this disk: {accounts}")
                : Message(
                    "{count} account exists only on this disk",
                    plural: "{count} accounts exist only on this disk")
        case .keysDisputed:
            Message(
                "{count} account has another key on the phone",
                plural: "{count} accounts have another key on the phone")
        case .backupsStayOnDisk: "{folder} is not known to be synced, so the backups would die with this disk"
        case .phoneLeftBehind:
            "the phone is now behind with this account's counter, so the site may refuse its next code"
        case .folderMissing: "the backup folder {folder} is missing"
        case .folderUnmounted: "the backup folder {folder} is not mounted"
        case .insideFollowedFolder: "backups cannot go into {folder}, which is the phone's folder"
        case .noPhoneKey: "the keyring has no key for {folder}"
        case .phoneFolderMissing: "the followed folder {folder} is missing"
        case .otherVault: "the newest backup in {folder} is of another vault, and was left alone"
        case .removalsHeld:
            Message(
                "{count} account left the phone at once, and nothing was removed here",
                plural: "{count} accounts left the phone at once, and nothing was removed here")
        case .accessDenied: "the keyring did not allow access to the accounts"
        case .lostWithoutBackups:
            Message(
                "{count} missing account went from the keyring, and backups are off here",
                plural: "{count} missing accounts went from the keyring, and backups are off here")
        case .lostWithBackups:
            Message(
                "{count} missing account can be recovered from the backups in {folder}",
                plural: "{count} missing accounts can be recovered from the backups in {folder}")
        case .exportWouldLack:
            Message(
                "the export would lack {gaps}, so the file that is there was not replaced",
                ["gaps": gaps("unread", "lost")])
        case .exportLacks: Message("the export lacks {gaps}", ["gaps": gaps("unread", "lost")])
        case .newerBackupsClosed:
            Message(
                "{count} newer backup did not open, being damaged or under another password",
                plural: "{count} newer backups did not open, being damaged or under another password")
        case .olderBackupsClosed:
            Message(
                "{count} older backup did not open, being damaged or under another password",
                plural: "{count} older backups did not open, being damaged or under another password")
        case .cannotRecoverPictures: "cannot recover the pictures"
        case .cannotRecoverCollection: "cannot recover the collection"
        case .cannotRecoverSettings: "cannot recover the settings"
        case .cannotResumeFollowing: "cannot recover following {folder}"
        case .cannotResumeBackups: "cannot recover backing up"
        case .cannotRecoverAccount: "cannot recover {account}"
        case .phoneEntriesUnread:
            Message(
                "{count} entry from your phone cannot be read",
                plural: "{count} entries from your phone cannot be read")

        // Icons
        case .pictureFileDamaged: "its file is damaged"
        case .notPicture: "this is not a picture that can be read"
        case .cannotDrawCard: "cannot draw the card as a PNG"
        case .noCurl: "fetching icons needs curl"
        case .noIconHelper: "checkem-icon, which prepares pictures, is not installed"
        case .cannotFetchIcons: "cannot fetch icons: {reason}"
        case .iconServiceStatus: "the icon service answered with HTTP status {status}"
        case .iconUnreadable: "the service sent no picture that can be read"
        case .notIconPack: "this is not an Aegis icon pack, which is a zip archive"

        // The lock and the gate
        case .cannotSealPictures: "cannot encrypt the accounts' pictures"
        case .plainKeyDropped:
            "a key for backups, following or recovery turned up unsealed, and was deleted unused"
        case .nothingToMerge: "no other password has sealed anything"
        case .lockNotLoosened:
            "gets.toml would keep the lock open for longer, but it still closes after {time}"
        case .underOtherPassword:
            Message(
                "{count} item is sealed under another password",
                plural: "{count} items are sealed under another password")
        case .stillSealed:
            Message(
                "{count} item is still sealed, though the lock is off",
                plural: "{count} items are still sealed, though the lock is off")
        case .lockGivenUp: "the lock was given up, and its password brings its accounts back"
        case .notSealedYet:
            Message("{count} item is not sealed yet", plural: "{count} items are not sealed yet")
        case .underEarlierKey:
            Message(
                "an earlier password still opens {count} item",
                plural: "an earlier password still opens {count} items")
        case .noLockKeeper: "the lock stays closed, since nothing would close it when you leave"
        case .backupsRedirected:
            "gets.toml names {other} for backups, but without the lock's password they still go to {folder}"
        case .backupsResumed: "backups had been stopped without the lock's password, and go to {folder} again"
        case .lockRecoveredAnew: "the lock is on again, with your new password"
        case .followingResumed:
            "{folder} had been taken out of gets.toml without the lock's password, and is followed again"
        case .openedWithRecoveryKey: "the lock was opened with your recovery key"
        case .cannotDrawSheet: "cannot draw the sheet"
        case .cannotBackUp: "no backup was made"
        case .itemNotCopied: "the item {id} could not be copied, and stays as it was"
        case .lockAlreadyOn: "the lock is on already"
        case .wouldBeInClear:
            "the keyring has no password, so without the lock your keys would lie on the disk as plain text"
        case .lockIsOpen: "the lock is open, and can be turned off with its password"
        case .lockIsOff: "the lock is off"
        case .emptyPassword: "the password is empty"
        case .lockNotKept: "the keyring did not keep the lock"
        case .notAllSealed: "not every item is sealed yet"
        case .cannotUnseal: "it is damaged"
        case .passwordNeeded: "this needs the lock's password"
        case .newKeyInClear: "the keyring has no password, so a new key would lie on the disk as plain text"
        case .screenShared: "that is hidden while the screen is shared"
        case .wrongPassword: "the password is wrong"
        case .itemGone: "the item is no longer there"
        case .damagedLock:
            "the lock's item in the keyring is damaged, so the accounts cannot be opened"
        case .keysInClear: "the keyring has no password, so your keys lie on the disk as plain text"
        }
    }
}
