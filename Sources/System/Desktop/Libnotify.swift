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

    private let context = g_main_context_new()

    /// Starts libnotify, and makes the calls that would otherwise delay the first popup.
    init() throws(GLibError) {
        g_main_context_push_thread_default(context)
        guard notify_init(Product.name) != 0 else { throw GLibError(.libnotifyFailed) }
        // If the server fails here it will in `show` too, which says how.
        _ = notify_get_server_info(nil, nil, nil, nil)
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
        let text = notification.lines.map(\.printable).joined(separator: "\n")
        let body = capabilities.contains("body-markup") ? text.markupEscaped : text
        let object = notify_notification_new(notification.summary.printable, body, Product.id)
        defer { g_object_unref(object) }
        for (name, value) in notification.hints {
            withExtendedLifetime(value) { notify_notification_set_hint(object, name, value.pointer) }
        }
        notify_notification_set_timeout(
            object, remaining.map { CInt(clamping: $0 + Self.graceMilliseconds) } ?? NOTIFY_EXPIRES_NEVER)
        if notification.isMinor { notify_notification_set_urgency(object, NOTIFY_URGENCY_LOW) }
        for action in notification.actions where capabilities.contains("actions") {
            // The notifier hears of clicks itself, long after this object is gone.
            notify_notification_add_action(object, action.key, action.label, { _, _, _ in }, nil, nil)
        }
        if let serverID { checkem_notification_set_id(object, serverID) }
        // A GET is prepared ahead, and must not appear before its code is valid.
        WallClock.waitOutHeadStart()
        try checked { notify_notification_show(object, $0) }
        return checkem_notification_id(object)
    }
}
