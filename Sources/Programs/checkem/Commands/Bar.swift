import Accounts
import Arguments
import Config
import Context
import Forecast
import GetSearch
import Helpers
import Platform
import Support
import Terminal
import Vault

/// `checkem bar`: prints a `BarLine` whenever it changes, and sleeps in between.
@MainActor
final class Bar {
    private nonisolated static let json = Option("json", "print a line of JSON each time, as waybar reads it")

    nonisolated static let command = Command(
        "bar", "print a line for a status bar at each change",
        details:
            "It shows the wait for the next GET, and a GET while it is live. Muted accounts are left out.",
        options: [json], examples: ["checkem bar", "checkem bar --json"]
    ) { invocation, context in
        let bar = try Bar(context, asJSON: invocation.has(json))
        MainLoop.run { bar.failure != nil }
        if let failure = bar.failure { throw failure }
    }

    private struct WaybarLine: Encodable {
        let text: String
        let tooltip: String
        let `class`: [String]
    }

    private let asJSON: Bool
    private let pool: WorkerPool
    private let context: Context
    private var config: Config
    private var keyring = KeyringState<[Account]>.unread
    private var alarm: Alarm?
    private var sharing: AudienceWatch?
    private var sources: [AnyObject] = []
    private var printed: String?
    private var failure: (any Error)?

    private init(_ context: Context, asJSON: Bool) throws {
        self.context = context
        config = context.config()
        self.asJSON = asJSON
        pool = WorkerPool.foreground(kernel: try .chosen())
        alarm = try Alarm { [unowned self] in update() }
        sharing = AudienceWatch { [unowned self] in update() }
        sharing?.look()
        let bus = try Bus.session()
        let follower = try KeyringFollower(context, bus: bus) {
            try $0.vault.accounts().value.map(\.withoutNote)
        } observer: { [unowned self] in
            keyring = $0
            update()
        }
        sources = [
            follower, FileWatch(path: context.configFile.path) { [unowned self] in reloadConfig() },
            bus.whenClosed { [unowned self] in failure = Failure("the session bus has gone") },
        ]
        follower.refresh()
    }

    private func reloadConfig() {
        config = context.config()
        update()
    }

    private func update() {
        do {
            guard let line = try line(at: context.now) else { return }
            try alarm?.set(to: line.expiry)
            let waybar = WaybarLine(
                text: line.text.markupEscaped, tooltip: line.tooltip.markupEscaped, class: line.classes)
            let output = asJSON ? try JSON.encode(waybar, style: .line) : line.text.printable
            if output != printed { try Console.print(output) }
            printed = output
        } catch {
            failure = error
        }
    }

    private func line(at now: Int) throws -> BarLine? {
        guard let accounts = keyring.value else { return keyring.failure.map(BarLine.init(fault:)) }
        guard let sharing, sharing.state.isKnown else { return nil }
        let judge = Rules(config).judge(among: accounts, in: .system())
        let audible = accounts.filter { !config.notify.mutes($0) }
        return BarLine(
            live: try judge.liveGets(at: now).filter { !config.notify.mutes($0.account) },
            next: try NextGet.find(judge, of: audible, now: now, mustBeComing: true, using: pool), now: now,
            showsCodes: config.showsGets, isShared: (sharing.state.audience == .shared))
    }
}
