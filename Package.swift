// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func system(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func module(_ name: String, _ dependencies: Target.Dependency...) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: strict)
}

func program(_ name: String, _ dependencies: Target.Dependency...) -> Target {
    .executableTarget(name: name, dependencies: dependencies, swiftSettings: strict)
}

func tests(_ name: String, _ dependencies: Target.Dependency...) -> Target {
    .testTarget(name: name, dependencies: dependencies + ["TestSupport"], swiftSettings: strict)
}

// A module depends only on those above it; docs/architecture.md gives each one's job.
let package = Package(
    name: "checkem",
    targets: [
        .systemLibrary(name: "CLinux"),
        system("CGcrypt", pkgConfig: "libgcrypt", apt: "libgcrypt20-dev"),
        system("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
        system("CPixbuf", pkgConfig: "gdk-pixbuf-2.0", apt: "libgdk-pixbuf-2.0-dev"),
        system("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        system("CX11", pkgConfig: "x11", apt: "libx11-dev"),
        system("CZBar", pkgConfig: "zbar", apt: "libzbar-dev"),
        system("CGLib", pkgConfig: "gio-2.0", apt: "libglib2.0-dev"),
        system("CSecret", pkgConfig: "libsecret-1", apt: "libsecret-1-dev"),
        system("CNotify", pkgConfig: "libnotify", apt: "libnotify-dev"),
        system("CSystemd", pkgConfig: "libsystemd", apt: "libsystemd-dev"),
        // SwiftPM refuses the -D flags in toml++'s pkg-config file, so they stand here.
        .target(
            name: "CToml", cxxSettings: [.define("TOML_HEADER_ONLY", to: "0"), .define("TOML_SHARED_LIB")],
            linkerSettings: [.linkedLibrary("tomlplusplus")]),
        .target(name: "CKernels"),

        module("Basics", "CLinux"),
        module("TimerWheel"),
        module("OTP", "Basics", "CGcrypt"),
        module("Backups", "OTP", "CSodium"),
        module("Gets", "OTP"),
        module("Search", "Gets", "CKernels"),
        module("Config", "Gets", "CToml"),
        module("Catches", "Gets"),
        module("Schedule", "Config", "Search", "TimerWheel"),
        module("Platform", "Basics", "CGLib"),
        module("Keyring", "OTP", "Platform", "CSecret"),
        module("Vault", "Catches", "Config", "Keyring"),
        module("QRClient", "Backups", "Platform"),
        module("QR", "QRClient", "CPixbuf", "CQREncode", "CX11", "CZBar"),
        module("Icons", "Platform"),
        module("IconFetch", "Icons", "OTP"),
        module("Desktop", "Platform", "CNotify", "CSystemd"),
        module("Daemon", "Desktop", "Icons", "Schedule", "Vault"),
        module("Arguments", "Basics"),
        module("Terminal", "Platform"),

        program("checkemd", "Daemon"),
        program("checkem", "Arguments", "Daemon", "IconFetch", "QRClient", "Terminal"),
        program("checkem-qr", "QR"),
        program("checkem-icon", "IconFetch", "CPixbuf"),

        .target(
            name: "TestSupport", dependencies: ["Backups", "Gets"], path: "Tests/TestSupport",
            swiftSettings: strict),
        tests("BasicsTests", "Basics"),
        tests("TimerWheelTests", "TimerWheel"),
        tests("OTPTests", "OTP"),
        tests("GetsTests", "Gets", "Catches"),
        tests("SearchTests", "Search"),
        tests("ConfigTests", "Config"),
        tests("ScheduleTests", "Schedule"),
        tests("PlatformTests", "Platform"),
        tests("TerminalTests", "Arguments", "Terminal"),
        tests("BackupsTests", "Backups"),
        tests("QRTests", "QRClient", "checkem-qr"),
        tests("ImportTests"),
        tests("IconsTests", "IconFetch"),
        tests("EndToEndTests", "Gets"),
    ],
    cxxLanguageStandard: .cxx17
)

// The window is optional, so that plain `swift build` does not need GTK. The Makefile asks for it.
if Context.environment["CHECKEM_GTK"] == "1" {
    package.targets += [
        system("CAdwaita", pkgConfig: "libadwaita-1", apt: "libadwaita-1-dev"),
        module("Toolkit", "Platform", "CAdwaita"),
        program("checkem-gtk", "Desktop", "IconFetch", "QRClient", "Search", "Toolkit", "Vault"),
        tests("WindowTests"),
    ]
}

// It links only under libFuzzer, as scripts/fuzz builds it.
if Context.environment["CHECKEM_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "checkem-fuzz", dependencies: ["Backups"], path: "Tests/Fuzz",
            swiftSettings: strict + [.unsafeFlags(["-parse-as-library"])]))
}

// SwiftPM rebuilds a module only when a direct dependency has changed, which after a change to a struct
// further up leaves it with the old layout, and the program crashes. So every dependency is made direct.
var reach: [String: Set<String>] = [:]
for target in package.targets {
    var names: Set<String> = []
    for case .byNameItem(let name, _) in target.dependencies {
        names.formUnion(reach[name, default: []].union([name]))
    }
    reach[target.name] = names
    target.dependencies = names.sorted().map { .byName(name: $0) }
}
