import Platform
import Support

/// A browser on this machine, and how it takes an extension.
package struct Browser: Equatable, Sendable {
    package enum Family: Sendable {
        /// It installs what a file in its own settings names.
        case chromium
        /// It takes an extension from a store, or from a folder by hand.
        case chrome
        /// It takes an unsigned extension from a folder of the system's.
        case firefoxESR
        case firefox
        /// A Snap or a Flatpak cannot start the host.
        case confined
    }

    private static let chromeBased = [
        ("Chromium", "chromium"), ("Google Chrome", "google-chrome"),
        ("Brave", "BraveSoftware/Brave-Browser"),
        ("Microsoft Edge", "microsoft-edge"), ("Vivaldi", "vivaldi"),
    ]
    private static let confined = [
        ("Firefox (Snap)", "snap/firefox"), ("Chromium (Snap)", "snap/chromium"),
        ("Firefox (Flatpak)", ".var/app/org.mozilla.firefox"),
        ("Chromium (Flatpak)", ".var/app/org.chromium.Chromium"),
        ("Google Chrome (Flatpak)", ".var/app/com.google.Chrome"),
        ("Brave (Flatpak)", ".var/app/com.brave.Browser"),
    ]

    package let name: String
    package let family: Family
    /// The folder of its settings.
    let folder: String

    /// Those that are installed, or whose settings are there.
    package static var found: [Browser] {
        let boxed = confined.map { Browser(name: $0, family: .confined, folder: "\(Paths.home)/\($1)") }
            .filter { Files.exists($0.folder) }
        // Ubuntu's programs of these names only start the Snap.
        func has(_ program: String) -> Bool {
            Paths.program(program) != nil && !Files.exists("/snap/bin/" + program)
        }
        let firefox = has("firefox-esr") ? [mozilla(.firefoxESR)] : has("firefox") ? [mozilla(.firefox)] : []
        return chromes.filter { Files.exists($0.folder) || has(Files.name(of: $0.folder).lowercased()) }
            + firefox + boxed
    }

    /// Every browser that may have been set up.
    static var all: [Browser] { chromes + [mozilla(.firefox)] }

    private static var chromes: [Browser] {
        chromeBased.map {
            Browser(
                name: $0, family: $1 == "chromium" ? .chromium : .chrome, folder: "\(Paths.configHome)/\($1)")
        }
    }

    private static func mozilla(_ family: Family) -> Browser {
        Browser(
            name: family == .firefox ? "Firefox" : "Firefox ESR", family: family,
            folder: Paths.home + "/.mozilla")
    }

    var isFirefox: Bool { family == .firefox || family == .firefoxESR }

    /// Where it looks for the file that names the host.
    var hostManifest: String {
        "\(folder)/\(isFirefox ? "native-messaging-hosts" : "NativeMessagingHosts")/\(HostManifest.name).json"
    }

    func externalExtension(id: String) -> String { "\(folder)/External Extensions/\(id).json" }
}

/// Tells a browser where the host is, and which extension may start it.
struct HostManifest: Encodable {
    private enum CodingKeys: String, CodingKey {
        case name, description, path, type
        case origins = "allowed_origins"
        case extensions = "allowed_extensions"
    }

    static let name = "org.checkem.browser"
    static let firefoxID = "{6f1c7a52-3b0e-4d59-9a44-c4ec0e555555}"

    private let name = Self.name
    private let description = "Fills two-factor codes on the sites that they are paired with"
    private let type = "stdio"
    private let path: String
    private let origins: [String]?
    private let extensions: [String]?

    init(for browser: Browser, host: String, chromiumID: String) {
        path = host
        origins = browser.isFirefox ? nil : ["chrome-extension://\(chromiumID)/"]
        extensions = browser.isFirefox ? [Self.firefoxID] : nil
    }
}
