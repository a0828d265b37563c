import Access
import Arguments
import Config
import Context
import Desktop
import Identity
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
    /// The start of the id of the result that unlocks. The query follows it.
    private static let unlockPrefix = "unlock:"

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

    /// The accounts that match a query, the best first. While the lock is closed, one result offers to open it.
    func find(_ query: String) -> [SearchResult] {
        let hasIdeograph = query.unicodeScalars.contains(where: \.properties.isIdeographic)
        guard query.trimmed.count >= Self.shortestQuery || hasIdeograph else { return [] }
        guard let accounts = search(query) else { return [.unlock(id: Self.unlockPrefix + query)] }
        return zip(accounts, MenuLines(accounts).headings).map(SearchResult.init)
    }

    func result(id: String) -> SearchResult? {
        guard let accounts = search(id) else {
            return id.hasPrefix(Self.unlockPrefix) ? .unlock(id: id) : nil
        }
        return accounts.first { $0.id == id }.map { SearchResult($0, line: $0.heading) }
    }

    func copyCode(id: String) {
        guard let result = result(id: id) else { return }
        // This process stays until the code is cleared, since systemd would end the clipboard's helper with it.
        stay(seconds: ShownCode.longestStay + Self.idleSeconds)
        Launcher.launch([
            Paths.command, "pick", "--", result.unlocks ? String(id.dropFirst(Self.unlockPrefix.count)) : id,
        ])
    }

    /// Nil while the lock is closed. A keyring that is locked has no matches.
    private func search(_ query: String) -> [AccountInfo]? {
        stay(seconds: Self.idleSeconds)
        do {
            guard context.configFile.read().config.privacy.allowsSearch else { return [] }
            return try context.search(query) {
                let vault = try vault ?? context.open(quietly: true)
                vault.dropSecrets()
                self.vault = vault
                return vault
            }
        } catch KeyringUnavailable.closed {
            return nil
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

/// One row of the desktop's search.
struct SearchResult {
    let id: String
    let heading: String
    let caption: String
    /// The heading, or where a namesake has the same, all that tells them apart.
    let line: String
    /// Whether it stands for the closed lock, and for no account.
    let unlocks: Bool
}

extension SearchResult {
    fileprivate init(_ account: AccountInfo, line: String) {
        self.init(
            id: account.id, heading: account.heading, caption: account.caption, line: line, unlocks: false)
    }

    fileprivate static func unlock(id: String) -> SearchResult {
        let heading = Message("{app} is locked", ["app": Product.name]).localized
        return SearchResult(
            id: id, heading: heading, caption: Message("Unlock it to search your accounts").localized,
            line: heading, unlocks: true)
    }
}
