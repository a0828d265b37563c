import Config
import Gets
import Platform
import Support
import Wording

extension String {

    /// A message in the command's voice, as a sentence. One that starts with a file's name keeps its case.
    var sentence: String {
        let isFileName = prefix { $0 != " " }.contains { "./".contains($0) }
        return (isFileName ? self : capitalised) + (last.map(".?!".contains) == true ? "" : ".")
    }
}

extension Failure {
    var sentences: String {
        [message.sentence, hint?.sentence ?? remedy?.sentence].compactMap { $0 }.joined(separator: " ")
    }
}

extension Remedy {
    /// The next step in the window's own terms, which are never a command or a flag.
    var sentence: String {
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
    var title: String { rawValue.capitalised }
}

extension Family {
    var title: String {
        self == .custom ? "Your own" : String(rawValue.map { $0 == "-" ? " " : $0 }).capitalised
    }
}

extension LocalCalendar {
    /// "today at 14:32", "Friday at 09:05", "3 Mar 2027 at 18:00".
    func spoken(_ time: Int, now: Int = WallClock.now) -> String {
        let date =
            switch day(of: time) - day(of: now) {
            case -1: "yesterday"
            case 0: "today"
            case 1: "tomorrow"
            case 2...6: format(time, "%A")
            default: format(time, "%-d %b %Y")
            }
        return "\(date) at \(format(time, timeOfDayPattern))"
    }
}

extension QuietHours {
    /// "Mon–Fri, 09:00 to 12:00".
    var spoken: String {
        let named =
            days.count == 7
            ? "Every day"
            : dayRuns.map { $0.map(\.capitalised).joined(separator: "–") }.joined(separator: ", ")
        return start == end ? named : "\(named), \(Self.spoken(minute: start)) to \(Self.spoken(minute: end))"
    }

    static func spoken(minute: Int) -> String {
        LocalCalendar { _ in 0 }.format(60 * minute, timeOfDayPattern)
    }
}
