import Basics
import CNotify
import Platform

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
    /// In Unix seconds.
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

    /// The libnotify object for a server with these capabilities.
    @MainActor
    func object(for capabilities: Set<String>, replacing serverID: UInt32?, milliseconds: Int?)
        -> Owned<UnsafeMutablePointer<NotifyNotification>>
    {
        // Only the body can be markup, and only where the server says so.
        let text = lines.map(\.printable).joined(separator: "\n")
        let body = capabilities.contains("body-markup") ? text.markupEscaped : text
        let object = Owned(notify_notification_new(summary.printable, body, Product.id))
        func hint(_ name: String, _ value: Variant) {
            notify_notification_set_hint(object.pointer, name, value.pointer)
        }
        hint("desktop-entry", .string(Product.id))
        if playsSound {
            hint("sound-name", .string(Self.soundName))
        } else {
            hint("suppress-sound", .bool(true))
        }
        if let image { hint("image-path", .string(image)) }
        if let milliseconds {
            notify_notification_set_timeout(object.pointer, CInt(clamping: milliseconds))
        }
        for action in actions where capabilities.contains("actions") {
            // The notifier hears of clicks itself, long after this object is gone.
            notify_notification_add_action(object.pointer, action.key, action.label, { _, _, _ in }, nil, nil)
        }
        if let serverID { checkem_notification_set_id(object.pointer, serverID) }
        return object
    }

    static func serverID(of object: Owned<UnsafeMutablePointer<NotifyNotification>>) -> UInt32 {
        checkem_notification_id(object.pointer)
    }
}
