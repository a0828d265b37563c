import Glibc
import Platform
import Support
import Synchronization

/// The writes that a provider has acknowledged, and may not have saved. Only GNOME Keyring is known to
/// save before it answers.
struct PendingSave {
    private static let savesAfter = 160
    private static let calm = 30
    private static let patience = 15_000

    private let session: Session
    private let files: ProviderFiles
    private let versionsBefore: [Int?]
    private var since = WallClock.monotonicMilliseconds

    /// For just before a write.
    init(to session: Session) throws(Failure) {
        self.session = session
        files = ProviderFiles(of: session.provider)
        try files.checkRoom()
        versionsBefore = files.versions
    }

    mutating func wrote() { since = WallClock.monotonicMilliseconds }

    /// KeePassXC 2.7 starts saving 150 ms after a write, on another thread, and can crash and lose both if
    /// a second one lands meanwhile. The bus does not say how long that takes, so this watches its threads.
    func waitUntilQuiet() {
        guard !session.provider.isGNOME else { return }
        var lastBusy = since + Self.savesAfter
        while WallClock.monotonicMilliseconds < min(lastBusy + Self.calm, since + Self.patience) {
            usleep(5000)
            if session.provider.isBusy { lastBusy = max(lastBusy, WallClock.monotonicMilliseconds) }
        }
    }

    func waitUntilSaved() {
        let provider = session.provider
        guard !provider.isGNOME else { return }
        waitUntilQuiet()
        // If this fails, KWallet saves by itself five seconds after the write.
        if provider.isKWallet { try? syncWallets() }
        let end = WallClock.monotonicMilliseconds + (provider.isKWallet ? 8000 : 2000)
        while files.versions == versionsBefore {
            guard !files.paths.isEmpty, WallClock.monotonicMilliseconds < end else {
                return UnconfirmedSave.note(by: provider)
            }
            usleep(20_000)
        }
    }

    /// Only a wallet that is open, and only where joining it asks nothing of the user.
    private func syncWallets() throws {
        let settings = try Files.readIfPresent(
            Files.directory(of: Paths.config) + "/kwalletrc", limit: Limits.configBytes)
        guard settings?.firstRange(of: "Prompt on Open=true".utf8) == nil else { return }
        let name = session.provider.name
        let wallets = Bus.Endpoint(
            session.owner, name == "ksecretd" ? "/ksecretd" : "/modules/\(name)", "org.kde.KWallet")
        let us = Variant.string(Product.name)
        for path in files.paths {
            let wallet = Variant.string(String(Files.name(of: path).dropLast(".kwl".count)))
            guard try session.bus.call(wallets.call("isOpen", wallet))[0]?.bool == true,
                let handle = try session.bus.call(wallets.call("open", wallet, .int64(0), us))[0]
            else { continue }
            _ = try session.bus.call(wallets.call("sync", handle, us))
            _ = try session.bus.call(wallets.call("close", handle, .bool(false), us))
        }
    }
}

/// A write that was not seen to be saved. It is a doubt about the provider and not about one connection, so
/// there is one for the whole program, and its front end tells the user.
package enum UnconfirmedSave {
    private static let doubt = Mutex<Failure?>(nil)

    package static func take() -> Failure? { doubt.withLock { $0.take() } }

    fileprivate static func note(by provider: Provider) {
        let failure = Failure(
            "\(provider.name.printable) took the change, but it is not known whether it has saved it",
            hint: "save it there, or check after your next login")
        doubt.withLock { $0 = failure }
    }
}
