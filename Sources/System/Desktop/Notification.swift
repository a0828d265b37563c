import Identity
import Platform
import Support

/// A popup, in plain text.
package struct Notification: Sendable {
    package struct Action: Sendable {
        /// Handles a click. The token lets a window that the click opens come to the front.
        package typealias Handler = @MainActor (_ activationToken: String?) -> Void

        let key: String
        let label: Message
        let perform: Handler

        /// Makes a button. The key "default" is a click on the popup itself.
        package init(key: String, label: Message, perform: @escaping Handler) {
            self.key = key
            self.label = label
            self.perform = perform
        }
    }

    package enum Prominence: Sendable {
        /// It waits in the desktop's list, and is seen at most for a moment.
        case quiet
        /// GNOME gives it no banner, and other servers sort it last.
        case minor
        case usual
        /// Its banner stays on GNOME too. That overrides all that holds banners back, so the caller must know that nothing does.
        case lasting
    }

    /// A name in the freedesktop.org sound theme.
    static let soundName = "complete"

    let id: UInt64
    let summary: Message
    package var lines: [Message]
    /// When the popup expires, in Unix seconds. Without a time it stays until it is dismissed.
    let expiry: Int?
    let playsSound: Bool
    /// A path or an icon name, shown in place of the app's icon.
    package var image: String?
    package var actions: [Action] = []
    package var prominence: Prominence = .usual
    /// Whether servers should leave it out of their history.
    package var isTransient: Bool = false

    package init(id: UInt64, summary: Message, lines: [Message], expiry: Int?, playsSound: Bool) {
        self.id = id
        self.summary = summary
        self.lines = lines
        self.expiry = expiry
        self.playsSound = playsSound
    }

    static var blankHints: [String: Variant] {
        var blank = Notification(id: 0, summary: "", lines: [], expiry: nil, playsSound: false)
        blank.isTransient = true
        return blank.hints
    }

    var hints: [String: Variant] {
        var hints = ["desktop-entry": Variant.string(Product.id)]
        hints["image-path"] = image.map(Variant.string)
        // Plasma would otherwise take its action away when it moves into the history.
        if prominence == .quiet { hints["resident"] = .bool(true) }
        if isTransient { hints["transient"] = .bool(true) }
        if playsSound {
            hints["sound-name"] = .string(Self.soundName)
        } else {
            hints["suppress-sound"] = .bool(true)
        }
        return hints
    }
}
