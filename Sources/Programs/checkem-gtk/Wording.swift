import Config
import Gets
import Platform
import Support
import Wording

extension Failure {
    var sentences: Message {
        [statement.sentence, nextStep?.sentence ?? remedy?.sentence].present.paragraph
    }
}

extension Remedy {
    /// The next step in the window's own terms, which are never a command or a flag.
    var sentence: Message {
        switch self {
        case .addAccount: "Add one from the + menu."
        case .nameBareKey: "Choose “Enter a Key or Link” to give it one."
        case .listKinds: "The GETs page lists the kinds."
        case .listFormats: "Export your accounts again, as an Aegis vault or a list of links if the app can."
        case .decryptOpenPGP: "Decrypt it, and open the decrypted file."
        case .importIconPack: "Choose “Import an Icon Pack” from the main menu."
        case .scanScreen: "Show its QR code and choose “Scan the Screen”."
        case .takeScreenshot, .useOwnScreenshot: "Take a screenshot, and paste it here."
        case .allowScreenshots:
            "Allow them in your desktop's settings for apps, or take a screenshot and paste it here."
        case .restoreLost: "Choose “Recover”."
        case .nameBackupFolder: "If you have a folder of backups, choose “Recover”."
        case .recoverKey: "Choose “Recover” in the main menu, or set up backups again."
        case .backUpNow: "Choose “Back Up Now”."
        case .newBackupPassword: "Try again, or set a new one if it is forgotten."
        case .setUpBackups: "Choose “Backups” in the main menu."
        case .followAgain: "Follow its folder again, under “Your Phone” in the main menu."
        case .answerFollow: "Catch up with the phone, and choose."
        case .allowAccess: "Allow access when the keyring asks."
        case .followInstead: "Follow it to bring its accounts."
        case .copyElsewhere:
            "Back up to a synced folder or another drive, or send the accounts to your phone."
        case .settleKeys: "Choose on its row."
        case .mergeLock: "Choose “Review” to enter that password."
        case .newLockPassword: "It also lets you change the password in Preferences."
        case .acceptLockTime: "If you changed it, choose the time again in Preferences."
        case .openLock, .givePassword: "Unlock it first."
        case .turnLockOn: "Turn on the lock in Preferences."
        case .replaceLock: "Choose “Recover”."
        case .chooseCamera: "Check that a camera is connected, and that no other program is using it."
        case .setUpKeyring:
            "Start GNOME Keyring or KWallet, or open a KeePassXC database with Secret Service integration on."
        }
    }
}

extension Tier {
    var title: Message {
        switch self {
        case .ultraRare: "Ultra-rare"
        case .rare: "Rare"
        case .common: "Common"
        }
    }
}

extension Family {
    var title: Message {
        switch self {
        case .repetitions: "Repetitions"
        case .roundNumbers: "Round numbers"
        case .sequences: "Sequences"
        case .maths: "Maths"
        case .physics: "Physics"
        case .moments: "Moments"
        case .custom: "Your own"
        }
    }
}

extension LocalCalendar {
    /// A time as a person would say it: "today at 15:09".
    func spoken(_ time: Int, now: Int = WallClock.now) -> Message {
        let clock: Message.Values = ["time": message(time, timeOfDayPattern)]
        return switch day(of: time) - day(of: now) {
        case -1: Message("yesterday at {time}", clock)
        case 0: Message("today at {time}", clock)
        case 1: Message("tomorrow at {time}", clock)
        case 2...6:
            Message("{weekday} at {time}", clock).with(["weekday": .message(message(time, .verbatim("%A")))])
        // Translators: the second is a short date, as a pattern of strftime.
        default: Message("{date} at {time}", clock).with(["date": .message(message(time, "%-d %b %Y"))])
        }
    }
}

extension QuietHours {
    private static let utc = LocalCalendar { _ in 0 }

    var spoken: Message {
        let runs = dayRuns.map { $0.map(Self.name).joined(by: "{first}–{second}") }
        let named = days.count == 7 ? "Every day" : runs.list
        guard start != end else { return named }
        return Message(
            "{days}, {start} to {end}",
            ["days": named, "start": Self.spoken(minute: start), "end": Self.spoken(minute: end)])
    }

    static func spoken(minute: Int) -> Message { utc.message(60 * minute, timeOfDayPattern) }

    /// The short name of a day of the week, counted from Monday.
    static func name(ofDay day: Int) -> Message {
        let firstMonday = 4
        return utc.message((firstMonday + day) * LocalCalendar.secondsPerDay, .verbatim("%a"))
    }
}
