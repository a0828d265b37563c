import Announcing
import Config
import Desktop
import Gets
import Icons
import Platform
import Schedule
import Support

/// Puts the planner's popups on the desktop, with their picture, sound and buttons.
@MainActor
final class DesktopPresenter: Presenter {
    /// What the daemon must hear of.
    enum Event {
        case shown(Announcement)
        case collect(KeylessGet)
        case copy(KeylessGet)
        case claim(token: String?)
        case answerOffer(accepting: Bool)
        case unlock(forGetAt: Int?, token: String?)
    }

    private let notifier: Notifier
    private let badges: BadgeFiles
    private let audience: AudienceFollower
    private let language: SessionLanguage
    private let bus: Bus
    private let observer: @MainActor (Event) -> Void
    /// The last failure that was logged, so that a server which keeps failing gets one line.
    private var lastComplaint: Failure?
    /// The window's program. It is looked for ahead of each popup, not at its instant.
    private var windowProgram: String?

    init(
        notifier: Notifier, badges: BadgeFiles, audience: AudienceFollower, language: SessionLanguage,
        bus: Bus,
        observer: @escaping @MainActor (Event) -> Void
    ) {
        self.language = language
        self.bus = bus
        self.audience = audience
        self.notifier = notifier
        self.badges = badges
        self.observer = observer
    }

    func prepareBadges(for kinds: [Kind]) {
        do { try badges.write(for: kinds) } catch { Journal.log(.warning, "icon", error) }
    }

    func probe(_ answered: @escaping @MainActor (Bool) -> Void) {
        windowProgram = Paths.ownProgram("checkem-gtk")
        notifier.probe { [self] error in
            guard let error else {
                return language.whenKnown(over: bus) { [self] in audience.whenKnown { answered(true) } }
            }
            complain(error.failure.at(.cannotReachPopupServer))
            answered(false)
        }
    }

    func show(_ popup: Popup, refused: @escaping MainLoop.Handler) {
        notifier.show(notification(for: popup)) { [self] error in
            complain(error?.refusal)
            // A server that froze has the popup in its queue, and will show it when it thaws.
            if error?.isTimeout == false { return refused() }
            observer(.shown(popup.announcement))
        }
    }

    func revise(_ popup: Popup) {
        notifier.show(notification(for: popup), onlyIfOpen: true) { [self] in complain($0?.refusal) }
    }

    func withdraw(id: UInt64) { notifier.withdraw(id) }

    private func complain(_ failure: Failure?) {
        if let failure, failure != lastComplaint { Journal.log(.warning, "popup", failure) }
        lastComplaint = failure
    }

    private static func open(_ window: [String], input: String = "", token: String?) {
        Launcher.launch(window, input: Array(input.utf8), activationToken: token)
    }

    private func notification(for popup: Popup) -> Notification {
        var notification = Notification(popup)
        if popup.isEvent && audience.mayInterrupt { notification.prominence = .lasting }
        notification.image = popup.badge.flatMap(badges.path)
        func action(_ key: String, _ label: Message, _ event: Event) -> Notification.Action {
            Notification.Action(key: key, label: label) { [observer] _ in observer(event) }
        }
        if case .status(let status) = popup.announcement, status.subject == .limitOffer {
            // A click on the popup itself is a yes, for the servers that draw no buttons.
            notification.actions = [
                action("default", "Yes", .answerOffer(accepting: true)),
                action(
                    "best", Message("Keep the best {number}", ["number": PopupLimitOffer.best]),
                    .answerOffer(accepting: true)),
                action("all", "Show them all", .answerOffer(accepting: false)),
            ]
        }
        if case .status(let status) = popup.announcement,
            [.loss, .backup, .following, .password, .plainKeyring].contains(status.subject), let windowProgram
        {
            notification.actions = [
                Notification.Action(key: "default", label: "Open app") {
                    Self.open([windowProgram], token: $0)
                }
            ]
        }
        func unlock(forGetAt instant: Int?) -> Notification.Action {
            Notification.Action(key: "default", label: "Unlock") { [observer] in
                observer(.unlock(forGetAt: instant, token: $0))
            }
        }
        if case .lockedGet(let lockedGet) = popup.announcement {
            notification.actions = [unlock(forGetAt: lockedGet.time)]
        }
        if case .status(let status) = popup.announcement, status.subject == .lock {
            notification.actions = [unlock(forGetAt: nil)]
        }
        let claim = Notification.Action(key: "default", label: "Catch") { [observer] in
            observer(.claim(token: $0))
        }
        if case .away = popup.announcement { notification.actions = [claim] }
        if popup.announcement.isQuiet { notification.actions = [claim] }
        if let account = popup.comingAccount, let windowProgram {

            notification.lines.append("Click to see which.")
            notification.actions = [
                Notification.Action(key: "default", label: "Show account") {
                    Self.open([windowProgram, "--account"], input: account, token: $0)
                }
            ]
        }
        guard let get = popup.catchable else { return notification }
        notification.actions = [
            action("default", "Collect", .collect(get)), action("copy", "Copy code", .copy(get)),
        ]
        if let windowProgram {
            notification.actions.append(
                Notification.Action(key: "collection", label: "Open app") { [observer] token in
                    observer(.collect(get))
                    Self.open([windowProgram, "--collection"], token: token)
                })
        }
        return notification
    }

}

extension GLibError {
    /// The failure without the server's own message, which may quote the popup.
    fileprivate var refusal: Failure {
        let cause: Failure =
            isTimeout
            ? Failure(.popupTimedOut)
            : remoteName.map { Failure(.reported, ["text": $0.printable]) } ?? Failure(.popupServerGone)
        return cause.at(.cannotShowPopup)
    }
}
