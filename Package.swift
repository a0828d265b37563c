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

/// Where a program looks for what scripts/bundle gathers: beside a helper or a build, and from `bin`.
let bundledLibraries: [LinkerSetting] = [
    .unsafeFlags(["-Xlinker", "-rpath=$ORIGIN/bundled:$ORIGIN/../libexec/checkem/bundled"])
]

/// A copy of the runtime costs a program 12 MB on disk, and saves it memory and most of its start-up time.
let ownRuntime: [LinkerSetting] = [
    .unsafeFlags(
        ["-static-stdlib", "-l_FoundationCShims", "-l_FoundationCollections"],
        .when(configuration: .release))
]

/// The runtime without Foundation, for a program that must start in a millisecond or two.
let bareRuntime: [LinkerSetting] = [
    .unsafeFlags(
        ["-static-stdlib"], .when(configuration: .release))
]

/// These see only the members of the modules that they import themselves, which keeps keys and notes out of their
/// reach. scripts/check-layers.py relies on it.
let frontEnds: Set<String> = [
    "checkem", "checkem-full", "checkemd", "checkem-gtk", "checkem-picker", "checkem-browser",
]

func program(_ name: String, linking: [LinkerSetting] = [], imports: [Target.Dependency]) -> Target {
    .executableTarget(
        name: name, dependencies: imports + ["CArguments"], path: "Sources/Programs/\(name)",
        swiftSettings: strict
            + (frontEnds.contains(name) ? [.enableUpcomingFeature("MemberImportVisibility")] : []),
        linkerSettings: bundledLibraries + linking)
}

/// A folder of Tests/Unit, or of Tests/EndToEnd for those that run the built programs.
func tests(_ name: String, in folder: String = "Unit", imports: [Target.Dependency]) -> Target {
    .testTarget(
        name: name + "Tests", dependencies: imports, path: "Tests/\(folder)/\(name)", swiftSettings: strict)
}

let package = Package(
    name: "checkem",
    targets: [
        .systemLibrary(name: "CLinux", path: "Sources/C/CLinux"),
        .systemLibrary(name: "CGettext", path: "Sources/C/CGettext"),
        library("CGcrypt", pkgConfig: "libgcrypt", apt: "libgcrypt20-dev"),
        library("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
        library("CPixbuf", pkgConfig: "gdk-pixbuf-2.0", apt: "libgdk-pixbuf-2.0-dev"),
        library("CPangoCairo", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
        library("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        library("CX11", pkgConfig: "x11", apt: "libx11-dev"),
        library("CXSync", pkgConfig: "xext", apt: "libxext-dev"),
        library("CWayland", pkgConfig: "wayland-client", apt: "libwayland-dev"),
        library("CV4L", pkgConfig: "libv4l2", apt: "libv4l-dev"),
        library("CZBar", pkgConfig: "zbar", apt: "libzbar-dev"),
        library("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev"),
        library("CGLib", pkgConfig: "gio-2.0", apt: "libglib2.0-dev"),
        library("CUnicode", pkgConfig: "glib-2.0", apt: "libglib2.0-dev"),
        library("CSecret", pkgConfig: "libsecret-1", apt: "libsecret-1-dev"),
        library("CNotify", pkgConfig: "libnotify", apt: "libnotify-dev"),
        library("CSystemd", pkgConfig: "libsystemd", apt: "libsystemd-dev"),
        library("CKeyutils", pkgConfig: "libkeyutils", apt: "libkeyutils-dev"),
        library("CPSL", pkgConfig: "libpsl", apt: "libpsl-dev"),
        // SwiftPM refuses the -D flags in toml++'s pkg-config file, so they stand here. Compiled in from its
        // headers, it would abort on some mistakes in a file.
        .target(
            name: "CToml", path: "Sources/C/CToml",
            cxxSettings: [.define("TOML_HEADER_ONLY", to: "0"), .define("TOML_SHARED_LIB")],
            linkerSettings: [.linkedLibrary("tomlplusplus")]),
        .target(name: "CZXing", path: "Sources/C/CZXing", linkerSettings: [.linkedLibrary("ZXing")]),
        // SwiftPM refuses PipeWire's pkg-config file too.
        .target(
            name: "CPipeWire", path: "Sources/C/CPipeWire",
            cSettings: [.unsafeFlags(["-I/usr/include/pipewire-0.3", "-I/usr/include/spa-0.2"])],
            linkerSettings: [.linkedLibrary("pipewire-0.3")]),
        .target(name: "CKernels", path: "Sources/C/CKernels"),
        .target(name: "CMemory", path: "Sources/C/CMemory"),
        .target(name: "CArguments", path: "Sources/C/CArguments"),

        module(.core, "Identity", imports: []),
        module(.core, "Support", imports: []),
        module(.core, "Names", imports: ["CUnicode", "Support"]),
        module(.core, "Access", imports: ["Names", "Support"]),
        module(.core, "Crypto", imports: ["CGcrypt", "Support"]),
        module(.core, "Accounts", imports: ["Crypto", "Names", "Support"]),
        module(.core, "Sealing", imports: ["Accounts", "CSodium", "Crypto", "Support"]),
        module(.core, "Gets", imports: ["Accounts", "Crypto", "Identity", "Names", "Support"]),
        module(.core, "Config", imports: ["Accounts", "CToml", "Gets", "Names", "Support"]),
        module(.core, "BackupPolicy", imports: ["Accounts", "Crypto", "Gets", "Sealing", "Support"]),
        module(.core, "Merging", imports: ["Accounts", "BackupPolicy", "Gets", "Names", "Support"]),
        module(
            .core, "Formats",
            imports: [
                "Accounts", "BackupPolicy", "CGcrypt", "CSodium", "Crypto", "Gets", "Merging", "Names",
                "Sealing", "Support",
            ]),
        module(.core, "PhoneSync", imports: ["BackupPolicy", "Merging", "Support"]),
        module(.core, "TimerWheel", imports: []),
        module(
            .core, "Schedule",
            imports: ["Access", "Accounts", "Config", "Gets", "Identity", "Support", "TimerWheel"]),

        module(.system, "DaemonSocket", imports: ["CLinux", "Identity"]),
        module(
            .system, "Platform",
            imports: ["Access", "CGLib", "CGettext", "CKeyutils", "CLinux", "CMemory", "Support"]),
        module(
            .system, "GetSearch", imports: ["Accounts", "CKernels", "Crypto", "Gets", "Platform", "Support"]),
        module(
            .system, "Keyring", imports: ["Access", "CSecret", "Crypto", "Identity", "Platform", "Support"]),
        module(
            .system, "Desktop", imports: ["CLinux", "CNotify", "CSystemd", "Identity", "Platform", "Support"]),
        module(.system, "Folders", imports: ["CLinux", "Platform", "Support"]),
        module(.system, "Helpers", imports: ["Access", "Platform", "Support"]),

        module(.app, "DaemonClient", imports: ["Config", "Platform", "Support"]),
        module(
            .app, "Icons",
            imports: [
                "Accounts", "CPSL", "Crypto", "Gets", "Identity", "Names", "Platform", "Sealing", "Support",
            ]),
        module(
            .app, "Vault",
            imports: [
                "Access", "Accounts", "Config", "Crypto", "Gets", "Icons", "Keyring", "Merging", "Names",
                "Platform", "Sealing", "Support",
            ]),
        module(
            .app, "Context",
            imports: [
                "Access", "Accounts", "BackupPolicy", "Config", "Folders", "Helpers", "Icons", "Keyring",
                "Names", "Platform", "Sealing", "Support", "Vault",
            ]),
        module(
            .app, "OpenVault",
            imports: [
                "Access", "Accounts", "BackupPolicy", "Config", "Context", "Crypto", "DaemonSocket", "Gets",
                "Helpers", "Icons", "Keyring", "Merging", "Names", "Platform", "Sealing", "Support", "Vault",
            ]),
        module(
            .app, "Forecast",
            imports: [
                "Access", "Accounts", "Config", "Context", "GetSearch", "Gets", "Names", "OpenVault",
                "Platform", "Schedule", "Support", "Vault",
            ]),
        module(
            .app, "Import",
            imports: [
                "Accounts", "CGLib", "Config", "Context", "Crypto", "Formats", "Gets", "Helpers", "Merging",
                "Names", "OpenVault", "Platform", "Support", "Vault",
            ]),
        module(
            .app, "Backups",
            imports: [
                "Access", "Accounts", "BackupPolicy", "Config", "Context", "Crypto", "DaemonClient",
                "Folders", "Formats", "Gets", "Helpers", "Icons", "Keyring", "Merging", "Names", "OpenVault",
                "PhoneSync", "Platform", "Sealing", "Support", "Vault",
            ]),
        module(
            .app, "Announcing",
            imports: [
                "Access", "Accounts", "Config", "Desktop", "GetSearch", "Gets", "Helpers", "Icons",
                "OpenVault", "Platform", "Schedule", "Support", "Vault",
            ]),

        module(
            .app, "LockKeeping", imports: ["Config", "Context", "Desktop", "Platform", "Support", "Vault"]),

        module(
            .app, "Picking",
            imports: [
                "Access", "Backups", "Context", "Desktop", "Icons", "Identity", "Names", "OpenVault",
                "Platform", "Support",
            ]),
        module(.app, "Browsers", imports: ["Identity", "Platform", "Support"]),

        module(.ui, "Wording", imports: ["Support"]),
        module(.ui, "Arguments", imports: ["Identity", "Support"]),
        module(.ui, "Terminal", imports: ["CGLib", "CLinux", "Platform", "Support"]),

        program(
            "checkemd", linking: ownRuntime,
            imports: [
                "Access", "Announcing", "BackupPolicy", "Config", "Context", "DaemonClient", "DaemonSocket",
                "Desktop", "Folders", "GetSearch", "Gets", "Icons", "Identity", "LockKeeping", "Merging",
                "Names", "OpenVault", "PhoneSync", "Platform", "Schedule", "Support", "Wording",
            ]),
        program("checkem", linking: bareRuntime, imports: ["DaemonSocket"]),
        program(
            "checkem-full", linking: ownRuntime,
            imports: [
                "Access", "Announcing", "Arguments", "BackupPolicy", "Backups", "Browsers", "Config",
                "Context", "DaemonClient", "Desktop", "Folders", "Forecast", "Formats", "GetSearch", "Gets",
                "Helpers", "Icons", "Identity", "Import", "LockKeeping", "Merging", "Names", "OpenVault",
                "PhoneSync", "Picking", "Platform", "Schedule", "Support", "Terminal", "Wording",
            ]),
        program(
            "checkem-qr",
            imports: [
                "CGLib", "CPixbuf", "CQREncode", "CV4L", "CX11", "CZBar", "CZXing", "Helpers", "Identity",
                "Platform", "Support",
            ]),
        program("checkem-clipboard", imports: ["CWayland", "CX11", "Helpers", "Platform", "Support"]),
        program(
            "checkem-audience",
            imports: [
                "Access", "CPipeWire", "CWayland", "CXSync", "Desktop", "Helpers", "Identity", "Platform",
            ]),
        program(
            "checkem-browser",
            imports: [
                "Access", "Browsers", "Context", "DaemonClient", "Desktop", "Helpers", "LockKeeping", "Names",
                "OpenVault", "Picking", "Platform", "Support", "Wording",
            ]),
        program(
            "checkem-extension",
            imports: ["CArchive", "CGcrypt", "Crypto", "Formats", "Identity", "Platform", "Support"]),
        program("checkem-unzip", imports: ["CArchive", "Helpers", "Platform", "Support"]),
        program("checkem-icon", imports: ["CPangoCairo", "CPixbuf", "Helpers", "Platform", "Support"]),

        .target(
            name: "TestSupport",
            dependencies: [
                "Accounts", "Context", "Crypto", "Folders", "Formats", "Gets", "Keyring", "Names", "Platform",
                "Sealing", "Support", "Vault",
            ], path: "Tests/Support", swiftSettings: strict),
        tests("Support", imports: ["Support", "Wording"]),
        tests("Access", imports: ["Access", "Accounts"]),
        tests("TimerWheel", imports: ["TestSupport", "TimerWheel"]),
        tests(
            "Accounts",
            imports: ["Accounts", "Context", "Crypto", "Names", "Support", "TestSupport", "Wording"]),
        tests("Gets", imports: ["Gets", "Support", "TestSupport"]),
        tests(
            "GetSearch",
            imports: [
                "Accounts", "CKernels", "Crypto", "GetSearch", "Gets", "Support", "TestSupport", "Wording",
            ]),
        tests("Config", imports: ["Config", "Support", "TestSupport"]),
        tests(
            "Schedule",
            imports: [
                "Access", "Accounts", "Config", "Context", "Gets", "Import", "Platform", "Schedule",
                "Support", "TestSupport",
            ]),
        tests(
            "Workflow",
            imports: [
                "Access", "Accounts", "Backups", "Config", "Context", "Crypto", "DaemonClient", "Forecast",
                "Formats", "GetSearch", "Gets", "Icons", "Import", "Keyring", "Names", "OpenVault",
                "Platform", "Support", "TestSupport", "Vault", "Wording",
            ]),
        tests(
            "Backups",
            imports: [
                "Accounts", "BackupPolicy", "Backups", "Crypto", "Formats", "Gets", "Icons", "Merging",
                "Names", "OpenVault", "PhoneSync", "Platform", "Support", "TestSupport", "Vault", "Wording",
            ]),
        tests("Platform", imports: ["Platform", "Support", "TestSupport", "Wording"]),
        tests("Terminal", imports: ["Arguments", "Terminal", "Wording"]),
        tests(
            "Formats",
            imports: [
                "Accounts", "Crypto", "Formats", "Import", "Platform", "Support", "TestSupport", "Vault",
                "Wording",
            ]),
        tests(
            "QR", in: "EndToEnd",
            imports: [
                "Formats", "Helpers", "Icons", "Import", "Platform", "Support", "TestSupport", "Wording",
            ]),
        tests("Import", in: "EndToEnd", imports: ["Icons", "TestSupport"]),
        tests("Icons", imports: ["Accounts", "Icons", "Names", "Platform", "TestSupport"]),
        tests(
            "Programs", in: "EndToEnd",
            imports: [
                "Accounts", "Config", "Crypto", "Gets", "Icons", "Names", "Platform", "TestSupport",
                "checkem-icon",
            ]),
    ],
    cxxLanguageStandard: .cxx17
)

// The browser's extension is built into the program that packs it, so that it is wherever that is installed.
for target in package.targets where target.name == "checkem-extension" {
    target.resources = ["manifest.json", "messages.json", "background.js", "page.js", "icon.png"].map {
        .embedInCode("Extension/" + $0)
    }
    target.exclude = ["Extension/browser.d.ts"]
}

// The window is optional, so that plain `swift build` does not need GTK. The Makefile asks for it.
if Context.environment["CHECKEM_GTK"] == "1" {
    package.targets += [
        library("CAdwaita", pkgConfig: "libadwaita-1", apt: "libadwaita-1-dev"),
        module(.ui, "Toolkit", imports: ["CAdwaita", "Identity", "Platform", "Support"]),
        program(
            "checkem-gtk",
            imports: [
                "Access", "Announcing", "BackupPolicy", "Backups", "Browsers", "Config", "Context",
                "DaemonClient", "Desktop", "Folders", "Forecast", "Formats", "GetSearch", "Gets", "Helpers",
                "Icons", "Identity", "Import", "LockKeeping", "Merging", "Names", "OpenVault", "PhoneSync",
                "Platform", "Schedule", "Support", "Toolkit", "Wording",
            ]),
        program(
            "checkem-picker",
            imports: [
                "Access", "Helpers", "Icons", "Identity", "Names", "Platform", "Support", "Toolkit",
                "Wording",
            ]),
        tests("Window", in: "EndToEnd", imports: ["Accounts", "Icons", "Platform", "TestSupport"]),
    ]
}

// It links only under libFuzzer, as scripts/fuzz builds it.
if Context.environment["CHECKEM_FUZZ"] != nil {
    func fuzzer(_ name: String, imports: [Target.Dependency]) -> Target {
        .executableTarget(
            name: name, dependencies: imports, path: "Tests/Fuzz",
            swiftSettings: strict + [.unsafeFlags(["-parse-as-library"])])
    }
    package.targets.append(fuzzer("checkem-fuzz", imports: ["Accounts", "Crypto", "Formats", "Support"]))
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
