import Access
import Config
import GetSearch
import Gets
import OpenVault
import Support

/// What a status bar shows, and until when. It names no coming GET's account, kind or digits.
package struct BarLine: Equatable {
    package let text: Message
    package let tooltip: Message
    /// For the bar's style sheet.
    package let classes: [String]
    /// Nil if time alone does not change it.
    package let expiry: Int?

    /// Muted accounts are left out. A shared screen is told neither a live code nor when the next GET comes.
    package init(of vault: OpenVault, under rules: Rules, using pool: WorkerPool) throws {
        let notify = rules.config.notify
        let now = vault.now
        let live = try vault.liveGets(under: rules).filter { !notify.mutes($0.account) }
        let next = try vault.nextGet(
            of: vault.accounts.filter { !notify.mutes($0) }, under: rules, using: pool)
        if let liveGet = live.min(by: { $0.shown?.kind.tier ?? .common < $1.shown?.kind.tier ?? .common }) {
            let get = rules.config.showsGets ? liveGet.shown : nil
            text =
                get.map { Message("{code} {kind}", ["code": $0.code, "kind": $0.kind.headline]) } ?? "GET!"
            tooltip = get.map { .verbatim($0.accountTitle) } ?? "One of your codes is a GET"
            classes = ["get"] + (get.map { [$0.kind.tier.rawValue] } ?? [])
            expiry = min(liveGet.expiry, next?.time ?? liveGet.expiry)
        } else if let next, vault.details(of: next) == nil {
            text = "GET in …"
            tooltip =
                vault.allows(.code)
                ? "Its time would give its code away" : "Hidden while the screen is shared"
            classes = ["waiting"]
            expiry = next.time
        } else if let next {
            let wait = next.time - now
            let unit = Self.units.first { wait > 2 * $0.seconds } ?? (60, "GET in {count} min")
            // Rounded up, so that the last minute is "1 min".
            let count = (wait + unit.seconds - 1) / unit.seconds
            text = unit.wait.with(["count": .text(String(count))])
            tooltip = Message("The next GET is {tier}", ["tier": next.tier.rawValue])
            classes = ["waiting"]
            expiry = next.time - (count - 1) * unit.seconds
        } else {
            text = "No GET"
            tooltip = "No GET is coming"
            classes = ["none"]
            expiry = nil
        }
    }

    /// The line for a keyring that cannot be read.
    package init(closedBecause reason: Message) {
        text = "Keyring closed"
        tooltip = reason
        classes = ["closed"]
        expiry = nil
    }

    private static let units: [(seconds: Int, wait: Message)] = [
        (86_400, "GET in {count} days"), (3600, "GET in {count} h"),
    ]
}
