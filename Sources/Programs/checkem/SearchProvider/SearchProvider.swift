import Access
import Arguments
import Config
import Context
import Desktop
import Names
import OpenVault
import Platform
import Support
import Wording

/// Finds accounts for the desktop's own search. The bus starts it, and it ends when it is idle. It keeps
/// names only, and leaves taking a code to `checkem pick`.
@MainActor
final class SearchProvider {
    nonisolated static let command = Command(
        "search-provider", "answer GNOME's and KDE's search", isHidden: true
    ) { _, context in
        let bus = try Bus.session()
        let provider = try SearchProvider(context.silent, bus: bus)
        let services = [try ShellSearch.serve(provider, on: bus), try KRunnerSearch.serve(provider, on: bus)]
        guard try bus.claim(name: busName) else { throw Failure("another search provider is running") }
        withExtendedLifetime(services) { MainLoop.run { provider.isDone } }
    }

    nonisolated static let busName = "org.checkem.SearchProvider"
    nonisolated static let path = "/org/checkem/SearchProvider"
    private static let idleSeconds = 20
    /// The shortest query to answer. One letter matches almost every account, but one ideograph is a word.
    private static let shortestQuery = 2
    private static let mostResults = 10

    private let context: Context
    private var vault: OpenVault?
    private var sources: [AnyObject] = []
    private var idleTimer: Subscription?
    /// In monotonic milliseconds.
    private var leavingTime = 0
    private var isDone = false

    private init(_ context: Context, bus: Bus) throws {
        self.context = context
        sources = [
            try VaultWatch(context, bus: bus) { [unowned self] _ in vault = nil },
            bus.whenClosed { [unowned self] in isDone = true },
        ]
        stay(seconds: Self.idleSeconds)
    }

    /// Returns the accounts that match a query, the best first.
    func find(_ query: String) -> [AccountInfo] {
        let hasIdeograph = query.unicodeScalars.contains(where: \.properties.isIdeographic)
        guard query.trimmed.count >= Self.shortestQuery || hasIdeograph else { return [] }
        return Array(accounts().ranked(by: query).prefix(Self.mostResults))
    }

    func account(id: String) -> AccountInfo? { accounts().first { $0.id == id } }

    func copyCode(id: String) {
        guard account(id: id) != nil else { return }
        // This process stays until the code is cleared, since systemd would end the clipboard's helper with it.
        stay(seconds: ShownCode.longestStay + Self.idleSeconds)
        Launcher.launch([Paths.command, "pick", "--", id])
    }

    /// The accounts to search, which are none while the keyring is closed.
    private func accounts() -> [AccountInfo] {
        stay(seconds: Self.idleSeconds)
        do {
            guard context.configFile.read().config.privacy.allowsSearch else { return [] }
            let vault = try vault ?? context.open(quietly: true)
            vault.dropSecrets()
            self.vault = vault
            return vault.allows(.searchedNames) ? context.orderedByUse(vault.accounts) : []
        } catch {
            if !(error is KeyringUnavailable) { Journal.log(.warning, "search", Failure(error)) }
            return []
        }
    }

    private func stay(seconds: Int) {
        let time = WallClock.monotonicMilliseconds + seconds * 1000
        guard time > leavingTime else { return }
        leavingTime = time
        idleTimer = MainLoop.after(milliseconds: seconds * 1000) { [unowned self] in isDone = true }
    }
}
