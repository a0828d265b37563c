import Glibc
import Platform
import Support

/// Has the bus start a keyring. Starting one asks the user nothing.
struct ProviderStarter {
    /// GNOME Keyring's own, which appears at login.
    static var controlSocket: String { Files.directory(of: Paths.runtime) + "/keyring/control" }
    /// Once this has an owner, the session has a display.
    static let desktopSign = "org.freedesktop.Notifications"

    /// KWallet has no service file for the Secret Service's name, only for its own. The first is ksecretd's.
    private static let kwalletNames = [
        "org.kde.secretservicecompat", "org.kde.kwalletd6", "org.kde.kwalletd5",
    ]
    /// So that a keyring that keeps crashing is not started in a loop.
    private static let restMilliseconds = 10_000

    private var lastStart: Int?

    /// Returns the new owner of the Secret Service's name.
    mutating func start(on bus: Bus, policy: Keyring.PromptPolicy) throws(GLibError) -> String? {
        guard policy != .silent else { return nil }
        let choice = try Self.survey(bus).provider
        if policy == .unattended {
            guard choice != nil else { return nil }
            let now = WallClock.monotonicMilliseconds
            if let lastStart, now - lastStart < Self.restMilliseconds {
                throw GLibError("it quit just after it was started")
            }
        }
        for name in choice == .kwallet ? Self.kwalletNames : [Keyring.busName] {
            do {
                try bus.call(Bus.Endpoint.bus.call("StartServiceByName", .string(name), .uint32(0)))
            } catch  where error.remoteName == "org.freedesktop.DBus.Error.ServiceUnknown" {
                continue
            }
            lastStart = WallClock.monotonicMilliseconds
            return try Self.waitForOwner(on: bus)
        }
        return nil
    }

    /// KWallet takes its own name first.
    private static func waitForOwner(on bus: Bus) throws(GLibError) -> String? {
        let deadline = WallClock.monotonicMilliseconds + 5000
        while WallClock.monotonicMilliseconds < deadline {
            if let owner = try bus.owner(of: Keyring.busName) { return owner }
            usleep(50_000)
        }
        return nil
    }

    private static func survey(_ bus: Bus) throws(GLibError) -> ProviderChoice {
        let data = Files.directory(of: Paths.data)
        let walletFiles = Files.entries(of: "\(data)/kwalletd")
        let programs = runningPrograms()
        var choice = ProviderChoice()
        choice.isKeePassXCSetUp = isKeePassXCSetUp
        choice.isGNOMEKeyringSetUp =
            Files.exists(controlSocket)
            && Files.entries(of: "\(data)/keyrings").contains { $0.hasSuffix(".keyring") }
        choice.isGNOMEKeyringRunning = programs.contains(where: \.isGNOME)
        choice.hasWallet = walletFiles.contains { $0.hasSuffix(".kwl") }
        // KWallet keeps attributes in the clear.
        choice.hasItemsInWallet = walletFiles.contains {
            $0.hasSuffix("_attributes.json") && text(of: "\(data)/kwalletd/\($0)").contains("\"checkem\"")
        }
        choice.isKWalletRunning = programs.contains(where: \.isKWallet)
        choice.isPlasmaRunning = try bus.owner(of: "org.kde.plasmashell") != nil
        choice.isDesktopUp = try bus.owner(of: desktopSign) != nil
        return choice
    }

    private static var isKeePassXCSetUp: Bool {
        let flatpak = "\(Paths.home)/.var/app/org.keepassxc.KeePassXC/config"
        return [Files.directory(of: Paths.config), flatpak].contains { folder in
            let lines = text(of: "\(folder)/keepassxc/keepassxc.ini").split(separator: "\n")
            let section = lines.drop { $0 != "[FdoSecrets]" }.dropFirst().prefix { !$0.hasPrefix("[") }
            return section.contains("Enabled=true")
        }
    }

    /// Those of this user.
    private static func runningPrograms() -> [Provider] {
        Files.entries(of: "/proc").compactMap { Int($0) }.filter { process in
            // The folder of a process that guards its memory belongs to root, so its status is asked.
            text(of: "/proc/\(process)/status").contains("\nUid:\t\(getuid())\t")
        }.map(Provider.init(process:))
    }

    /// Another program's file that cannot be read is no sign of anything.
    private static func text(of path: String) -> String {
        String(decoding: (try? Files.readIfPresent(path, limit: Limits.configBytes)) ?? [], as: UTF8.self)
    }
}
