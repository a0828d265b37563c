extension Failure {
    /// What went wrong. Only this and a failure's values are compared, stored or sent, so a case keeps its name.
    package enum Code: String, CaseIterable, Codable, Sendable {
        // General
        case other, unexpected, place, line, reported, unreadableInput, configMistake
        case english  // TRANSITIONAL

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
        case typingStopped, nowhereToType, typingProgramFailed, typingProgramMissing
        case cannotTurnOnNetworkTime, cannotReportToSystemd, noLogind, cannotDelaySleep, cannotWatchLocker
        case sharingUnnoticed, cannotOpenDisplay

        // The GET search
        case unknownKernel, kernelComputesWrongly, kernelDisagrees

        // The keyring
        case keyringLocked, noKeyring, cannotFindKeyring, cannotOpenKeyring, cannotReadKeyring
        case cannotWriteKeyring, cannotUnlockKeyring, keyringFrozen, keyringQuitAtStart, keyringTooNew
        case itemWithheld, undecryptableItem, promptUnanswered, promptDismissed, keyringDiskReadOnly
        case keyringDiskFull, saveUnconfirmed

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

        /// Decodes a code from a later version as `other`.
        package init(from decoder: any Decoder) throws {
            self = try Code(rawValue: String(from: decoder)) ?? .other
        }

        var remedy: Remedy? {
            switch self {
            case .lockClosed: .openLock
            case .noAccounts: .addAccount
            case .noKeyring: .setUpKeyring
            case .noScreenshot: .takeScreenshot
            case .screenshotsDenied: .allowScreenshots
            case .screenshotFailed: .useOwnScreenshot
            case .notCamera, .cannotOpenCamera, .cannotReadCamera, .noCameraFormat, .cameraTimedOut:
                .chooseCamera
            default: nil
            }
        }
    }
}
