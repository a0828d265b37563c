import Access
import Glibc
import Platform
import Support

/// Starts a keyring through the bus. Starting one asks the user nothing.
struct ProviderStarter {
    /// A bus name that has an owner once the session has a display.
    static let desktopSign = "org.freedesktop.Notifications"

    /// The shortest time between starts, so that a keyring that keeps crashing is not started in a loop.
    private static let restMilliseconds = 10_000

    private var lastStart: Int?

    /// Starts a keyring if the policy allows, and returns the new owner of the Secret Service's name.
    mutating func start(on bus: Bus, policy: PromptPolicy) throws(GLibError) -> String? {
        guard policy != .silent else { return nil }
        let choice = try Self.list(bus).provider
        if policy == .unattended {
            guard choice != nil else { return nil }
            let now = WallClock.monotonicMilliseconds
            if let lastStart, now - lastStart < Self.restMilliseconds { throw GLibError(.keyringQuitAtStart) }
        }
        for name in choice == .kwallet ? KWallet.busNames : [Keyring.busName] {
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

    /// Waits for the Secret Service's name to be taken, which KWallet does only after taking its own.
    private static func waitForOwner(on bus: Bus) throws(GLibError) -> String? {
        let deadline = WallClock.monotonicMilliseconds + 5000
        while WallClock.monotonicMilliseconds < deadline {
            if let owner = try bus.owner(of: Keyring.busName) { return owner }
            usleep(50_000)
        }
        return nil
    }

    private static func list(_ bus: Bus) throws(GLibError) -> ProviderChoice {
        let running = runningPrograms().map(\.quirks)
        var choice = ProviderChoice()
        choice.isKeePassXCSetUp = KeePassXC.isSetUp
        choice.isGNOMEKeyringSetUp = GNOMEKeyring.isSetUp
        choice.isGNOMEKeyringRunning = running.contains { $0 is GNOMEKeyring }
        choice.hasWallet = !KWallet().files.isEmpty
        choice.hasItemsInWallet = KWallet.hasOurItems
        choice.isKWalletRunning = running.contains { $0 is KWallet }
        choice.isPlasmaRunning = try bus.owner(of: "org.kde.plasmashell") != nil
        choice.isDesktopUp = try bus.owner(of: desktopSign) != nil
        return choice
    }

    /// This user's running processes.
    private static func runningPrograms() -> [Provider] {
        Files.entries(of: "/proc").compactMap { Int($0) }.filter { isOwnProcess(in: "/proc/\($0)") }.map(
            Provider.init(process:))
    }

}
