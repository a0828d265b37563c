extension Failure {
    /// What went wrong. Only this and a failure's values are compared, stored or sent, so a case keeps its name.
    package enum Code: String, CaseIterable, Codable, Sendable {
        // General
        case other, unexpected, place, line, reported, unreadableInput, configMistake

        // Text and JSON
        case notUTF8, jsonMalformed, jsonWrongShape, jsonKeyMissing, jsonWrongType, jsonCutShort
        case jsonUnclosedString, jsonSeparatorMissing, jsonTooDeep, jsonUnmatchedBracket, jsonUnquotedText

        // Cryptography and the lock
        case md5Refused, keyRefused, md5Unsupported, unknownAlgorithm, sealingKeyDamaged, wrappedKeyDamaged
        case lockFromLaterVersion, noMemoryForPassword, lockClosed

        // Accounts
        case noAccounts, severalMatches, noMatch, emptyGroup, pushEnrolment, notOTPAuth, badNumber
        case twoSecrets, noSecret, unknownScheme, emptyKey, hexadecimalKey, badKeyCharacter, badYandexKey
        case badDigits, badPeriod, pinNotBase32, emptyPIN, missingPIN, iconTooLarge, unknownIconFormat

        // Files
        case cannotOpen, cannotRead, cannotWrite, cannotCreate, cannotRemove, cannotLock, cannotWatch
        case danglingLink, notRegularFile, fileTooLarge, smallFileTooLarge, writerStopped, writerBusy
        case cannotUseInotify, noWatchesLeft, changesNoticedLate, cannotWatchDrives

        // Processes, streams and the bus
        case cannotRun, commandFailed, cannotStartThread, cannotCreateTimer, cannotSetTimer, cannotMakePipe
        case cannotForbidCoreDumps, helperMissing, helperMisunderstood, helperCrashed, cannotReadInput
        case inputTooLarge, cannotWriteOutput, cannotWriteReply, cannotReachSessionBus, cannotReachSystemBus
        case noAnswer, timedOut, peerQuit, noDescriptor, portalQuit, portalMisunderstood

        // The terminal
        case noTerminal, cannotWriteTerminal, cannotReadAnswer, cannotReadTerminalSettings
        case cannotSetUpTerminal

        // The desktop
        case settingNotWritable, libnotifyFailed, hotkeysUnsupported, hotkeyTaken, cannotReachShortcuts
        case notInstalled, administratorRefused, cannotType, typingRefused, keyboardNotGranted
        case packingKeyDamaged
        case noBrowser
        case cannotPackExtension
        case noFieldForCounter
        case fieldGone
        case pageIsNoSite
        case browserMisunderstood
        case browserMessageTooLarge
        case noPairingWindow
        case noPasswordWindow
        case typingStopped, nowhereToType, typingProgramFailed, typingProgramMissing
        case cannotTurnOnNetworkTime, cannotReportToSystemd, noLogind, cannotDelaySleep, cannotWatchLocker
        case sharingUnnoticed, cannotOpenDisplay

        // The GET search
        case unknownKernel, kernelComputesWrongly, kernelDisagrees

        // The keyring
        case keyringLocked, noKeyring, cannotFindKeyring, cannotOpenKeyring, cannotReadKeyring
        case cannotWriteKeyring, cannotUnlockKeyring, keyringFrozen, keyringQuitAtStart, keyringTooNew
        case itemWithheld, undecryptableItem, promptUnanswered, promptDismissed, keyringDiskReadOnly
        case keyringDiskFull, saveUnconfirmed, saveOverdue, counterNotSaved

        // Screenshots and cameras
        case noScreenshot, portalNamedNoFile, screenshotDeclined, screenshotUnanswered, screenshotsDenied
        case screenshotFailed, screenUnreadable, notTrueColour, noCamera, notCamera, notFrameStream
        case cannotOpenCamera, cameraForbidden, cannotReadCamera, noCameraFormat, cameraTimedOut, cameraBusy
        case cameraDisconnected

        // Pictures and archives
        case cannotReadPicture, pictureTooLarge, tooManyPixels, emptyPicture, unknownPictureFormat
        case pictureDamaged, cannotMakePNG, cannotShowPicture, cannotWriteIcon, badQRLength
        case cannotReadArchive, archiveTooLarge, noMemoryForArchive, tooManyArchivedFiles
        case archiveUnpacksTooLarge, archiveDamaged

        // The clipboard
        case noClipboard, clipboardNeedsWindow, compositorLost, clipboardNotGranted, pasteNotGranted
        case clipboardOwnerFrozen, tooMuchCopied, cannotReadClipboard

        // The vault
        case cannotReadCollection, before1970, notCollected, cannotNoteTaking, aliasTaken, sameKey
        case tooManySites
        case insecureSite
        case notSite
        case noCounter, nameTooLong, noteTooLong, tooManyGroups, severalNewKeys, keyOnClipboard
        case collectionNotStored, severalBareKeys, cannotReadCatches, keyNotKept, cannotConfirmKey
        case keyringOverfull, vaultFull, counterRunOut, emptyItem, changedTwice, accountTooLarge, aliasLost
        case keyKnown, cannotReadItem, accountGone, accountRenamed, purgeNeedsWholeName, codeExpiring
        case notesDoNotFit, notDisputed, disputedKeyGone

        // Popups and the daemon
        case cannotEnableService, badPause, mayRepeatPopup, popupServerSilent, getExpired, noPopupServer
        case noSession, daemonRunning, sessionBusGone, popupServerUnreachable, popupRefused, catchWaiting
        case cannotListen
        case daemonSilent, cannotShowPopup, popupTimedOut, popupServerGone, cannotReachPopupServer
        case muteMatchesNothing, mutedGroupEmpty

        // Backups and following
        case backupBehind, backupsOff, noBackup, backupDamaged, notNewestPassword, backupFolderUnknown
        case noOwnBackup, lockRecovered, opensNoBackup, backupItemsUnread, kindsRecoveredAside
        case partialBackups, noPhoneBackup, backupDiffers, cannotReadBack, nothingToExport, cannotCatchUp
        case notFollowing, cannotCountLost, noBackupKey, folderMissing, folderUnmounted
        case folderSilent, backupNotTidied, otherPhonePassword, phonesFolder, nothingToSend, transferChanged,
            onlyOnThisDisk, keysDisputed, backupsStayOnDisk, phoneLeftBehind
        case insideFollowedFolder, noPhoneKey, phoneFolderMissing, otherVault, removalsHeld, accessDenied
        case lostWithoutBackups, lostWithBackups, exportWouldLack, exportLacks, newerBackupsClosed
        case olderBackupsClosed, cannotRecoverPictures, cannotRecoverCollection, cannotRecoverSettings
        case cannotResumeFollowing, cannotResumeBackups, cannotRecoverAccount, phoneEntriesUnread

        // Icons
        case pictureFileDamaged, notPicture, cannotDrawCard, noCurl, noIconHelper, cannotFetchIcons
        case iconServiceStatus, iconUnreadable, notIconPack

        // The lock and the gate
        case cannotSealPictures, itemNotCopied, lockAlreadyOn, wouldBeInClear, lockIsOpen
        case lockIsOff, emptyPassword, lockNotKept, notAllSealed, cannotUnseal, passwordNeeded
        case plainKeyDropped, nothingToMerge, lockNotLoosened, underOtherPassword, stillSealed, lockGivenUp
        case notSealedYet, underEarlierKey, noLockKeeper, backupsRedirected, backupsResumed, lockRecoveredAnew
        case cannotDrawSheet, cannotBackUp, followingResumed, openedWithRecoveryKey
        case newKeyInClear, screenShared, wrongPassword, itemGone, damagedLock, keysInClear

        /// Decodes a code from a later version as `other`.
        package init(from decoder: any Decoder) throws {
            self = try Code(rawValue: String(from: decoder)) ?? .other
        }

        var remedy: Remedy? {
            switch self {
            case .lockClosed, .stillSealed, .lockGivenUp, .notSealedYet, .underEarlierKey: .openLock
            case .underOtherPassword: .mergeLock
            case .openedWithRecoveryKey: .newLockPassword
            case .lockNotLoosened: .acceptLockTime
            case .noAccounts: .addAccount
            case .noKeyring: .setUpKeyring
            case .noScreenshot: .takeScreenshot
            case .screenshotsDenied: .allowScreenshots
            case .screenshotFailed: .useOwnScreenshot
            case .notCamera, .cannotOpenCamera, .cannotReadCamera, .noCameraFormat, .cameraTimedOut:
                .chooseCamera
            case .backupBehind, .backupDamaged: .backUpNow
            case .backupsOff, .backupsRedirected: .setUpBackups
            case .notNewestPassword: .newBackupPassword
            case .backupFolderUnknown, .lostWithoutBackups: .nameBackupFolder
            case .notFollowing, .noPhoneKey, .otherVault, .otherPhonePassword: .followAgain
            case .lockIsOff, .newKeyInClear, .keysInClear: .turnLockOn
            case .cannotUnseal, .lostWithBackups: .restoreLost
            case .passwordNeeded: .givePassword
            case .damagedLock: .replaceLock
            case .noBackupKey: .recoverKey
            case .removalsHeld: .answerFollow
            case .accessDenied: .allowAccess
            case .keysDisputed: .settleKeys
            case .onlyOnThisDisk, .backupsStayOnDisk: .copyElsewhere
            case .phonesFolder: .followInstead
            default: nil
            }
        }
    }
}
