import Announcing
import Desktop
import Gets
import Icons
import Platform
import Schedule
import Support

/// Puts the planner's popups on the desktop, with their picture, sound and buttons.
@MainActor
final class DesktopPresenter: Presenter {
    var collect: @MainActor (Sighting) -> Void = { _ in }
    /// Called when the server has answered a probe, before the planner hears of that.
    var willShow: MainLoop.Handler = {}
    weak var limitQuestion: LimitQuestion?
    private let notifier: Notifier
    private let messenger: Messenger
    /// The server is asked again and again while it fails, which is worth one line in the log.
    private var lastComplaint: Failure?
    /// Looked for ahead of each popup, not at its instant.
    private var windowProgram: String?
    private let badges = BadgeFiles()

    init(notifier: Notifier, messenger: Messenger) {
        self.notifier = notifier
        self.messenger = messenger
    }

    func prepareBadges(for kinds: [Kind]) {
        do { try badges.write(for: kinds) } catch { Journal.log(.warning, "icon", error) }
    }

    func probe(_ answered: @escaping @MainActor (Bool) -> Void) {
        windowProgram = Paths.ownProgram("checkem-gtk")
        notifier.probe { [self] error in
            if let error { complain(error.failure(to: "reach a notification server")) } else { willShow() }
            answered(error == nil)
        }
    }

    func show(_ popup: Popup, refused: @escaping MainLoop.Handler) {
        notifier.show(notification(for: popup)) { [self] error in
            complain(error?.refusal)
            // A server that froze has the popup in its queue, and will show it when it thaws.
            if error?.isTimeout == false { return refused() }
            if case .limitOffer = popup.announcement { limitQuestion?.noteShown() }
        }
    }

    func revise(_ popup: Popup) {
        notifier.show(notification(for: popup), onlyIfOpen: true) { [self] in complain($0?.refusal) }
    }

    func withdraw(id: UInt64) { notifier.withdraw(id) }

    /// Briefly, and without sound.
    func answerClick(_ result: Result<Reward?, any Error>, showsKind: Bool) {
        func say(_ summary: String, _ line: String, badge: Kind? = nil) {
            messenger.say(summary, [line], image: badge.flatMap(badges.path), about: .collecting, seconds: 5)
        }
        switch result {
        case .success(let reward?) where showsKind: say(reward.headline, reward.detail, badge: reward.kind)
        case .success: say("Caught!", "It is in your collection.")
        case .failure: say("Caught!", "It joins your collection as soon as the keyring takes it.")
        }
    }

    private func complain(_ failure: Failure?) {
        if let failure, failure != lastComplaint { Journal.log(.warning, "popup", failure) }
        lastComplaint = failure
    }

    private func notification(for popup: Popup) -> Notification {
        var notification = Notification(popup)
        notification.image = popup.badge.flatMap(badges.path)
        if case .limitOffer = popup.announcement { notification.actions = limitQuestion?.actions ?? [] }
        guard let get = popup.catchable else { return notification }
        notification.actions = [
            Notification.Action(key: "default", label: "Collect") { [self] _ in collect(get) },
            Notification.Action(key: "copy", label: "Copy code") { [self] _ in
                collect(get)
                copy(get)
            },
        ]
        if let windowProgram {
            notification.actions.append(
                Notification.Action(key: "collection", label: "Open app") { [self] token in
                    collect(get)
                    let variables = ["XDG_ACTIVATION_TOKEN", "DESKTOP_STARTUP_ID"].compactMap { name in
                        token.map { "\(name)=\($0)" }
                    }
                    Launcher.launch(["env"] + variables + [windowProgram, "--collection"])
                })
        }
        return notification
    }

    private func copy(_ get: Sighting) {
        func explain(_ reason: String) {
            messenger.say("The code was not copied", [reason], about: .copying, seconds: 15)
        }
        guard WallClock.now < get.expiry else { return explain("It has expired.") }
        let command = [
            Paths.ownProgram("checkem") ?? "checkem", "hold-clipboard", "--copy", "--until", "@\(get.expiry)",
        ]
        Launcher.launch(command, input: Array(get.code.utf8)) {
            explain("The clipboard cannot be reached. \"checkem doctor\" says why.")
        }
    }
}
