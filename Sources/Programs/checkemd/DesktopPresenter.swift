import Announcing
import Desktop
import Icons
import Platform
import Schedule

/// Puts the planner's popups on the desktop, with their picture, sound and buttons.
@MainActor
final class DesktopPresenter: Presenter {
    var collect: @MainActor (Sighting) -> Void = { _ in }
    private let notifier: Notifier

    init(notifier: Notifier) { self.notifier = notifier }

    func probe(_ answered: @escaping @MainActor (Bool) -> Void) {
        notifier.probe { error in
            if let error { Journal.log(.warning, "popup", error.failure(to: "reach a notification server")) }
            answered(error == nil)
        }
    }

    func show(_ popup: Popup, refused: @escaping MainLoop.Handler) {
        notifier.show(notification(for: popup)) { error in
            guard let error else { return }
            Journal.log(.warning, "popup", error.failure(to: "show a popup"))
            // A server that froze has the popup in its queue, and will show it when it thaws.
            if !error.isTimeout { refused() }
        }
    }

    func revise(_ popup: Popup) {
        notifier.show(notification(for: popup), onlyIfOpen: true) { error in
            if let error { Journal.log(.warning, "popup", error.failure(to: "reword a popup")) }
        }
    }

    func withdraw(id: UInt64) { notifier.withdraw(id) }

    private func notification(for popup: Popup) -> Notification {
        var notification = Notification(popup)
        guard let get = popup.catchable else { return notification }
        do {
            notification.image = try AccountIcon.forPopup(issuer: get.issuer, name: get.name)
        } catch {
            Journal.log(.warning, "icon", error)
        }
        notification.actions = [
            Notification.Action(key: "default", label: "Collect") { [self] in collect(get) },
            Notification.Action(key: "copy", label: "Copy") { [self] in
                collect(get)
                copy(get)
            },
        ]
        if let window = Paths.ownProgram("checkem-gtk") {
            notification.actions.append(
                Notification.Action(key: "collection", label: "Collection") { [self] in
                    collect(get)
                    Launcher.launch([window, "--collection"])
                })
        }
        return notification
    }

    private func copy(_ get: Sighting) {
        guard WallClock.now < get.expiry else { return }
        let command = [
            Paths.ownProgram("checkem") ?? "checkem", "hold-clipboard", "--copy", "--until", "@\(get.expiry)",
        ]
        Launcher.launch(command, input: Array(get.code.utf8))
    }
}
