import CNotify
import Identity
import Platform
import Support

/// Owns libnotify while it is started, which is only around a popup and away from the main loop: newer
/// versions block, in the context that started them, when the server changes. One thread must do it all.
final class Libnotify {
    /// How much later than ours the server's timeout is. We close a popup ourselves, since Plasma keeps one
    /// that times out in its history.
    private static let graceMilliseconds = 2000

    private static let quietMilliseconds: CInt = 3000

    private let context = g_main_context_new()
    private var isGNOME = false

    /// Starts libnotify, and makes the calls that would otherwise delay the first popup.
    init() throws(GLibError) {
        g_main_context_push_thread_default(context)
        guard notify_init(Product.name) != 0 else { throw GLibError(.libnotifyFailed) }
        // If the server fails here it will in `show` too, which says how.
        var name: UnsafeMutablePointer<CChar>?
        _ = notify_get_server_info(&name, nil, nil, nil)
        isGNOME = String(taking: name) == "gnome-shell"
    }

    deinit {
        notify_uninit()
        // GLib frees what a cancelled subscription held in one last callback.
        while g_main_context_iteration(context, 0) != 0 {}
        g_main_context_pop_thread_default(context)
        g_main_context_unref(context)
    }

    /// Shows a popup and waits for the server. Returns the server's id for it, or nil if it has expired
    /// already.
    func show(_ notification: Notification, capabilities: Set<String>, replacing serverID: UInt32?)
        throws(GLibError) -> UInt32?
    {
        let remaining = notification.expiry.map { $0 * 1000 - WallClock.milliseconds }
        if let remaining, remaining <= 0 { return nil }
        // Only the body can be markup, and only where the server says so.
        let text = notification.lines.flatMap { $0.localized.split(separator: "\n") }.map(\.printable).joined(
            separator: "\n")
        let body = capabilities.contains("body-markup") ? text.markupEscaped : text
        let object = notify_notification_new(notification.summary.localized.printable, body, Product.id)
        defer { g_object_unref(object) }
        for (name, value) in notification.hints {
            withExtendedLifetime(value) { notify_notification_set_hint(object, name, value.pointer) }
        }
        notify_notification_set_timeout(
            object, remaining.map { CInt(clamping: $0 + Self.graceMilliseconds) } ?? NOTIFY_EXPIRES_NEVER)
        // GNOME ignores timeouts, and goes by the urgency. Plasma keeps nothing of low urgency in its history. On a server
        // without a list, a popup that went could no longer be clicked.
        switch (notification.prominence, isGNOME) {
        case (.quiet, _) where !capabilities.contains("persistence"):
            notify_notification_set_urgency(object, NOTIFY_URGENCY_LOW)
        case (.minor, _), (.quiet, true): notify_notification_set_urgency(object, NOTIFY_URGENCY_LOW)
        case (.quiet, false): notify_notification_set_timeout(object, Self.quietMilliseconds)
        case (.lasting, true): notify_notification_set_urgency(object, NOTIFY_URGENCY_CRITICAL)
        case (.lasting, false), (.usual, _): break
        }
        for action in notification.actions where capabilities.contains("actions") {
            // The notifier hears of clicks itself, long after this object is gone.
            notify_notification_add_action(
                object, action.key, action.label.localized, { _, _, _ in }, nil, nil)
        }
        if let serverID { checkem_notification_set_id(object, serverID) }
        // A GET is prepared ahead, and must not appear before its code is valid.
        WallClock.waitOutHeadStart()
        try checked { notify_notification_show(object, $0) }
        return checkem_notification_id(object)
    }
}
