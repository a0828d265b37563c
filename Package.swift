// swift-tools-version: 6.2
import PackageDescription

/// The folders of Sources, from the bottom up. docs/architecture.md gives each module's job, and
/// scripts/check-layers.py holds every `imports` list to what the sources really import.
enum Layer: String {
    case core = "Core"
    case system = "System"
    case app = "App"
    case ui = "UI"
}

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func library(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(name: name, path: "Sources/C/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func module(_ layer: Layer, _ name: String, imports: [Target.Dependency]) -> Target {
    .target(
        name: name, dependencies: imports, path: "Sources/\(layer.rawValue)/\(name)", swiftSettings: strict)
}

func program(_ name: String, imports: [Target.Dependency]) -> Target {
    .executableTarget(
        name: name, dependencies: imports, path: "Sources/Programs/\(name)", swiftSettings: strict)
}

func testModule(_ name: String, imports: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: imports, path: "Tests/\(name)", swiftSettings: strict)
}

func tests(_ name: String, imports: [Target.Dependency]) -> Target {
    .testTarget(name: name, dependencies: imports, swiftSettings: strict)
}

let package = Package(
    name: "checkem",
    targets: [
        .systemLibrary(name: "CLinux", path: "Sources/C/CLinux"),
        library("CGcrypt", pkgConfig: "libgcrypt", apt: "libgcrypt20-dev"),
        library("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
        library("CPixbuf", pkgConfig: "gdk-pixbuf-2.0", apt: "libgdk-pixbuf-2.0-dev"),
        library("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        library("CX11", pkgConfig: "x11", apt: "libx11-dev"),
        library("CWayland", pkgConfig: "wayland-client", apt: "libwayland-dev"),
        library("CV4L", pkgConfig: "libv4l2", apt: "libv4l-dev"),
        library("CZBar", pkgConfig: "zbar", apt: "libzbar-dev"),
        library("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev"),
        library("CGLib", pkgConfig: "gio-2.0", apt: "libglib2.0-dev"),
        library("CSecret", pkgConfig: "libsecret-1", apt: "libsecret-1-dev"),
        library("CNotify", pkgConfig: "libnotify", apt: "libnotify-dev"),
        library("CSystemd", pkgConfig: "libsystemd", apt: "libsystemd-dev"),
        // SwiftPM refuses the -D flags in toml++'s pkg-config file, so they stand here.
        .target(
            name: "CToml", path: "Sources/C/CToml",
            cxxSettings: [.define("TOML_HEADER_ONLY", to: "0"), .define("TOML_SHARED_LIB")],
            linkerSettings: [.linkedLibrary("tomlplusplus")]),
        .target(name: "CZXing", path: "Sources/C/CZXing", linkerSettings: [.linkedLibrary("ZXing")]),
        .target(name: "CKernels", path: "Sources/C/CKernels"),

        module(.core, "Support", imports: []),
        module(.core, "Crypto", imports: ["CGcrypt", "Support"]),
        module(.core, "OTP", imports: ["Crypto", "Support"]),
        module(.core, "Gets", imports: ["Crypto", "OTP", "Support"]),
        module(.core, "Config", imports: ["CToml", "Gets", "OTP", "Support"]),
        module(.core, "Backups", imports: ["CGcrypt", "CSodium", "Crypto", "OTP", "Support"]),
        module(.core, "Safekeeping", imports: ["Crypto", "Gets", "OTP", "Support"]),
        module(.core, "TimerWheel", imports: []),
        module(.core, "Schedule", imports: ["Config", "Crypto", "Gets", "OTP", "Support", "TimerWheel"]),

        module(.system, "Platform", imports: ["CGLib", "CLinux", "Support"]),
        module(.system, "Search", imports: ["CKernels", "Crypto", "Gets", "OTP", "Platform", "Support"]),
        module(.system, "Keyring", imports: ["CSecret", "Crypto", "Platform", "Support"]),
        module(.system, "Clipboard", imports: ["Platform", "Support"]),
        module(.system, "Desktop", imports: ["CNotify", "CSystemd", "Platform", "Support"]),
        module(.system, "QRProtocol", imports: ["Platform", "Support"]),
        module(.system, "ZipProtocol", imports: ["Platform", "Support"]),

        module(.app, "Vault", imports: ["Crypto", "Gets", "Keyring", "OTP", "Platform", "Support"]),
        module(
            .app, "Workflows",
            imports: [
                "Clipboard", "Config", "Gets", "Keyring", "OTP", "Platform", "Safekeeping", "Schedule",
                "Search", "Support", "Vault",
            ]),
        module(
            .app, "ImportExport",
            imports: [
                "Backups", "CGLib", "Config", "Crypto", "Gets", "Keyring", "OTP", "Platform", "QRProtocol",
                "Safekeeping", "Support", "Vault", "Workflows", "ZipProtocol",
            ]),
        module(.app, "Icons", imports: ["CGLib", "Gets", "OTP", "Platform", "Support"]),
        module(
            .app, "Announcing", imports: ["Desktop", "Gets", "Platform", "Schedule", "Search", "Support"]),
        module(.app, "DaemonClient", imports: ["Platform", "Support"]),

        module(.ui, "Arguments", imports: ["Support"]),
        module(.ui, "Terminal", imports: ["CGLib", "CLinux", "Platform", "Support"]),

        program(
            "checkemd",
            imports: [
                "Announcing", "CSystemd", "Config", "DaemonClient", "Desktop", "Gets", "Icons", "Keyring",
                "OTP", "Platform", "Safekeeping", "Schedule", "Support", "Vault", "Workflows",
            ]),
        program(
            "checkem",
            imports: [
                "Announcing", "Arguments", "Backups", "Clipboard", "Config", "Crypto", "DaemonClient",
                "Desktop", "Gets", "Icons", "ImportExport", "Keyring", "OTP", "Platform", "QRProtocol",
                "Safekeeping", "Schedule", "Search", "Support", "Terminal", "Vault", "Workflows",
            ]),
        program(
            "checkem-qr",
            imports: [
                "CGLib", "CPixbuf", "CQREncode", "CV4L", "CX11", "CZBar", "CZXing", "Platform", "QRProtocol",
                "Support",
            ]),
        program("checkem-clipboard", imports: ["CWayland", "CX11", "Clipboard", "Platform", "Support"]),
        program("checkem-unzip", imports: ["CArchive", "Platform", "Support", "ZipProtocol"]),
        program("checkem-icon", imports: ["CPixbuf", "Platform", "Support"]),

        testModule("TestSupport", imports: ["Backups", "Crypto", "Gets", "OTP"]),
        tests("SupportTests", imports: ["Support"]),
        tests("TimerWheelTests", imports: ["TestSupport", "TimerWheel"]),
        tests("OTPTests", imports: ["Crypto", "OTP", "Support", "TestSupport", "Workflows"]),
        tests("GetsTests", imports: ["Gets", "Support", "TestSupport"]),
        tests(
            "SearchTests", imports: ["CKernels", "Crypto", "Gets", "OTP", "Search", "Support", "TestSupport"]),
        tests("ConfigTests", imports: ["Config", "Support", "TestSupport"]),
        tests(
            "ScheduleTests",
            imports: [
                "Config", "Gets", "ImportExport", "OTP", "Platform", "Schedule", "Support", "TestSupport",
                "Workflows",
            ]),
        tests(
            "WorkflowTests",
            imports: [
                "Config", "Crypto", "DaemonClient", "Gets", "ImportExport", "Keyring", "OTP", "Support",
                "TestSupport", "Vault", "Workflows",
            ]),
        tests("SafekeepingTests", imports: ["Crypto", "Gets", "OTP", "Safekeeping", "TestSupport"]),
        tests("PlatformTests", imports: ["Platform", "TestSupport"]),
        tests("TerminalTests", imports: ["Arguments", "Terminal"]),
        tests(
            "BackupsTests", imports: ["Backups", "ImportExport", "OTP", "Support", "TestSupport"]),
        tests(
            "QRTests",
            imports: ["Backups", "ImportExport", "Platform", "QRProtocol", "Support", "TestSupport"]),
        tests("ImportTests", imports: ["TestSupport"]),
        tests("IconsTests", imports: ["Icons", "TestSupport", "checkem-icon"]),
        tests("EndToEndTests", imports: ["Config", "Crypto", "Gets", "OTP", "TestSupport"]),
    ],
    cxxLanguageStandard: .cxx17
)

// The window is optional, so that plain `swift build` does not need GTK. The Makefile asks for it.
if Context.environment["CHECKEM_GTK"] == "1" {
    package.targets += [
        library("CAdwaita", pkgConfig: "libadwaita-1", apt: "libadwaita-1-dev"),
        module(.ui, "Toolkit", imports: ["CAdwaita", "Platform", "Support"]),
        program(
            "checkem-gtk",
            imports: [
                "Backups", "Clipboard", "Config", "Crypto", "DaemonClient", "Gets", "Icons", "ImportExport",
                "Keyring", "OTP", "Platform", "QRProtocol", "Search", "Support", "Toolkit", "Vault",
                "Workflows",
            ]),
        program("checkem-picker", imports: ["OTP", "Platform", "Support", "Toolkit"]),
        tests("WindowTests", imports: ["OTP", "TestSupport"]),
    ]
}

// It links only under libFuzzer, as scripts/fuzz builds it.
if Context.environment["CHECKEM_FUZZ"] != nil {
    func fuzzer(_ name: String, imports: [Target.Dependency]) -> Target {
        .executableTarget(
            name: name, dependencies: imports, path: "Tests/Fuzz",
            swiftSettings: strict + [.unsafeFlags(["-parse-as-library"])])
    }
    package.targets.append(fuzzer("checkem-fuzz", imports: ["Backups", "Crypto", "OTP", "Support"]))
}

// SwiftPM rebuilds a module only when a direct dependency has changed, which after a change to a struct
// further up leaves it with the old layout, and the program crashes. So every dependency is made direct.
// The check of the layers turns this off, to see the lists as they are written.
if Context.environment["CHECKEM_DECLARED_IMPORTS"] == nil {
    var reach: [String: Set<String>] = [:]
    for target in package.targets {
        var names: Set<String> = []
        for case .byNameItem(let name, _) in target.dependencies {
            guard let indirect = reach[name] else {
                fatalError("\(target.name) imports \(name), which is not declared above it")
            }
            names.formUnion(indirect.union([name]))
        }
        reach[target.name] = names
        target.dependencies = names.sorted().map { .byName(name: $0) }
    }
}
