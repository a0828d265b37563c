import Identity
import Platform
import Support

/// A key that opens the picker from anywhere. GNOME and Plasma let a program set one.
package enum Hotkey: String, CaseIterable, Sendable {
    case controlAltO = "Ctrl+Alt+O"
    case controlAltC = "Ctrl+Alt+C"
    case superShiftC = "Super+Shift+C"

    package static var canBeSet: Bool { shortcuts != nil }

    /// The key that is set, or nil if there is none or the user has set another in the desktop's settings.
    package static func current() throws(Failure) -> Hotkey? { try shortcuts?.current() }

    /// The keys that no other shortcut has.
    package static var free: [Hotkey] { allCases.filter { shortcuts?.isTaken($0) == false } }

    package func set() throws(Failure) {
        guard let shortcuts = Self.shortcuts else { throw Failure(.hotkeysUnsupported) }
        guard !shortcuts.isTaken(self) else { throw Failure(.hotkeyTaken, ["key": rawValue]) }
        try shortcuts.set(self)
    }

    private static var shortcuts: (any Shortcuts)? {
        currentDesktops.contains("KDE")
            ? PlasmaShortcuts() : currentDesktops.contains("GNOME") ? GNOMEShortcuts() : nil
    }
}

private let shortcutName = Message("Pick a Code").localized

private protocol Shortcuts {
    func current() throws(Failure) -> Hotkey?
    func isTaken(_ key: Hotkey) -> Bool
    func set(_ key: Hotkey) throws(Failure)
}

/// One of the custom shortcuts in GNOME's settings.
private struct GNOMEShortcuts: Shortcuts {
    private static let schema = "org.gnome.settings-daemon.plugins.media-keys"
    private static let path = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/checkem/"
    private static let builtInSchemas = [
        schema, "org.gnome.desktop.wm.keybindings", "org.gnome.shell.keybindings",
        "org.gnome.mutter.keybindings",
        "org.gnome.mutter.wayland.keybindings",
    ]
    private static let modifierNames = [
        "primary": "control", "ctrl": "control", "ctl": "control", "mod1": "alt", "mod4": "super",
    ]

    private let all: DesktopSettings
    private let own: DesktopSettings

    init?() {
        guard let all = DesktopSettings(schema: Self.schema),
            let own = DesktopSettings(schema: Self.schema + ".custom-keybinding", path: Self.path)
        else { return nil }
        self.all = all
        self.own = own
    }

    func current() -> Hotkey? {
        Hotkey.allCases.first {
            paths.contains(Self.path)
                && Self.parts(of: binding(of: $0)) == own["binding"]?.string.map(Self.parts)
        }
    }

    /// GNOME takes a key that is bound twice, and only logs that it cannot have it.
    func isTaken(_ key: Hotkey) -> Bool {
        let custom = paths.filter { $0 != Self.path }.compactMap {
            DesktopSettings(schema: Self.schema + ".custom-keybinding", path: $0)?["binding"]
        }
        let builtIn = Self.builtInSchemas.compactMap { DesktopSettings(schema: $0) }.flatMap(\.values)
        let bindings = (custom + builtIn).flatMap { $0.signature == "as" ? $0.children : [$0] }.compactMap(
            \.string)
        return bindings.map(Self.parts).contains(Self.parts(of: binding(of: key)))
    }

    /// The modifiers and the key, however they are spelled and ordered.
    private static func parts(of binding: String) -> Set<String> {
        Set(binding.lowercased().split { "<>".contains($0) }.map { modifierNames[String($0)] ?? String($0) })
    }

    func set(_ key: Hotkey) throws(Failure) {
        try own.set("name", to: .string("\(Product.name): \(shortcutName)"))
        try own.set("command", to: .string("\(Paths.command.shellQuoted) pick"))
        try own.set("binding", to: .string(binding(of: key)))
        let listed = paths.filter { $0 != Self.path } + [Self.path]
        try all.set("custom-keybindings", to: .array(of: "s", listed.map(Variant.string)))
    }

    private var paths: [String] { all["custom-keybindings"]?.children.compactMap(\.string) ?? [] }

    private func binding(of key: Hotkey) -> String {
        switch key {
        case .controlAltO: "<Control><Alt>o"
        case .controlAltC: "<Control><Alt>c"
        case .superShiftC: "<Shift><Super>c"
        }
    }
}

/// The shortcut of our desktop entry's "pick" action.
private struct PlasmaShortcuts: Shortcuts {
    private static let service = Bus.Endpoint("org.kde.kglobalaccel", "/kglobalaccel", "org.kde.KGlobalAccel")
    private static let action = Variant.array(
        of: "s", ["\(Product.id).desktop", "pick", Product.name, shortcutName].map(Variant.string))
    /// `SetPresent` and `NoAutoloading`, which together replace a saved key.
    private static let replacing: UInt32 = 2 | 4

    func current() throws(Failure) -> Hotkey? {
        let number = try call("shortcutKeys", Self.action)[0]?[0]?[0]?[0]?.int
        return Hotkey.allCases.first { Int(code(of: $0)) == number }
    }

    /// If Plasma cannot be asked, setting the key says why.
    func isTaken(_ key: Hotkey) -> Bool {
        (try? current()) != key
            && (try? call("globalShortcutAvailable", sequence(of: key), .string(""))[0]?.bool) == false
    }

    private func sequence(of key: Hotkey) -> Variant {
        .tuple([.array(of: "i", [code(of: key), 0, 0, 0].map(Variant.int32))])
    }

    func set(_ key: Hotkey) throws(Failure) {
        try call("doRegister", Self.action)
        try call(
            "setShortcutKeys", Self.action, .array(of: "(ai)", [sequence(of: key)]), .uint32(Self.replacing))
        guard try current() == key else { throw Failure(.hotkeyTaken, ["key": key.rawValue]) }
    }

    @discardableResult
    private func call(_ method: String, _ arguments: Variant...) throws(Failure) -> Variant {
        let bus = try Bus.session()
        do { return try bus.call(Self.service.call(method, arguments: arguments).timeout(seconds: 5)) } catch
        {
            throw error.failure.at(.cannotReachShortcuts)
        }
    }

    /// Qt's number for a key.
    private func code(of key: Hotkey) -> Int32 {
        let shift: Int32 = 1 << 25
        let control: Int32 = 1 << 26
        let alt: Int32 = 1 << 27
        let meta: Int32 = 1 << 28
        return switch key {
        case .controlAltO: control | alt | Int32(UInt8(ascii: "O"))
        case .controlAltC: control | alt | Int32(UInt8(ascii: "C"))
        case .superShiftC: meta | shift | Int32(UInt8(ascii: "C"))
        }
    }
}
