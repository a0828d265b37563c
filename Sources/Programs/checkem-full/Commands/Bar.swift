import Access
import Arguments
import Config
import Context
import Forecast
import GetSearch
import OpenVault
import Platform
import Support
import Terminal
import Wording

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
    private var rules: Rules
    private var follower: VaultFollower<Void>?
    private var fault: Failure?
    private var alarm: Alarm?
    private lazy var sharing = ScreenSharing { [unowned self] in update() }
    private var sources: [AnyObject] = []
    private var printed: String?
    private var failure: (any Error)?

    private init(_ context: Context, asJSON: Bool) throws {
        rules = Rules(context.config())
        self.asJSON = asJSON
        pool = WorkerPool.foreground(kernel: try .chosen())
        alarm = try Alarm { [unowned self] in update() }
        let bus = try Bus.session()
        follower = try VaultFollower(context.following(sharing), bus: bus) { _, _ in
        } observer: { [unowned self] in
            fault = $0.failure
            update()
        }
        sources = [
            FileWatch(path: context.configFile.path) { [unowned self] in
                rules = Rules(context.config())
                update()
            },
            bus.whenClosed { [unowned self] in failure = Failure("the session bus has gone") },
        ]
        follower?.refresh()
    }

    private func update() {
        do {
            guard let line = try line() else { return }
            try alarm?.set(to: line.expiry)
            let waybar = WaybarLine(
                text: line.text.text.markupEscaped, tooltip: line.tooltip.text.markupEscaped,
                class: line.classes)
            let output = asJSON ? try JSON.encode(waybar, style: .line) : line.text.text.printable
            if output != printed { try Console.print(output) }
            printed = output
        } catch {
            failure = error
        }
    }

    private func line() throws -> BarLine? {
        guard let vault = follower?.vault else {
            return fault.map { BarLine(closedBecause: .verbatim($0.message)) }
        }
        do {
            return sharing.state.isKnown ? try BarLine(of: vault, under: rules, using: pool) : nil
        } catch let closed as KeyringUnavailable {
            return BarLine(closedBecause: .verbatim(closed.failure.message))
        }
    }
}
