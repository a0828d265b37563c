import CNotify
import Platform
import Support

/// A popup, in plain text.
package struct Notification: Sendable {
    package struct Action: Sendable {
        let key: String
        let label: String
        let perform: MainLoop.Handler

        /// The key "default" is a click on the popup itself.
        package init(key: String, label: String, perform: @escaping MainLoop.Handler) {
            self.key = key
            self.label = label
            self.perform = perform
        }
    }

    /// A name in the freedesktop.org sound theme.
    static let soundName = "complete"

    let id: UInt64
    let summary: String
    let lines: [String]
    /// In Unix seconds; without one it stays until it is dismissed.
    let expiry: Int?
    let playsSound: Bool
    /// A path or an icon name, shown in place of the app's icon.
    package var image: String?
    package var actions: [Action] = []

    package init(id: UInt64, summary: String, lines: [String], expiry: Int?, playsSound: Bool) {
        self.id = id
        self.summary = summary
        self.lines = lines
        self.expiry = expiry
        self.playsSound = playsSound
    }

    /// Blocks until the server has taken it, and returns the server's id for it. libnotify is started and
    /// stopped each time, away from the main loop: newer versions block there when the server changes.
    func send(capabilities: Set<String>, replacing serverID: UInt32?, milliseconds: Int?) throws(GLibError)
        -> UInt32
    {
        try withPrivateContext { _ throws(GLibError) in
            guard notify_init(Product.name) != 0 else { throw GLibError("libnotify will not start") }
            defer { notify_uninit() }
            // Only the body can be markup, and only where the server says so.
            let text = lines.map(\.printable).joined(separator: "\n")
            let body = capabilities.contains("body-markup") ? text.markupEscaped : text
            let object = notify_notification_new(summary.printable, body, Product.id)
            defer { g_object_unref(object) }
            for (name, value) in hints {
                withExtendedLifetime(value) { notify_notification_set_hint(object, name, value.pointer) }
            }
            notify_notification_set_timeout(
                object, milliseconds.map { CInt(clamping: $0) } ?? NOTIFY_EXPIRES_NEVER)
            for action in actions where capabilities.contains("actions") {
                // The notifier hears of clicks itself, long after this object is gone.
                notify_notification_add_action(object, action.key, action.label, { _, _, _ in }, nil, nil)
            }
            if let serverID { checkem_notification_set_id(object, serverID) }
            try checked { notify_notification_show(object, $0) }
            return checkem_notification_id(object)
        }
    }

    private var hints: [String: Variant] {
        var hints = ["desktop-entry": Variant.string(Product.id)]
        hints["image-path"] = image.map(Variant.string)
        if playsSound {
            hints["sound-name"] = .string(Self.soundName)
        } else {
            hints["suppress-sound"] = .bool(true)
        }
        return hints
    }
}
