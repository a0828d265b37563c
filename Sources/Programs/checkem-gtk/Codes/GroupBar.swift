import Names
import Platform
import Support
import Toolkit

/// Chooses which group's accounts are listed. It shows only while there is a group.
@MainActor
final class GroupBar {
    private static let longestLabel = 24

    let widget = Chips()
    private var groups: [String]?
    /// The chosen group. Nil means every account.
    private var chosen: String?
    private let changed: MainLoop.Handler

    init(changed: @escaping MainLoop.Handler) { self.changed = changed }

    func lets(through account: AccountInfo) -> Bool { chosen.map(account.isIn) ?? true }

    func show(groupsOf accounts: [AccountInfo]) {
        let new = accounts.groups
        guard new != groups else { return }
        groups = new
        let index = new.firstIndex { $0 == chosen }
        if index == nil { chosen = nil }
        widget.isVisible = !new.isEmpty
        let labels = new.map {
            Message.verbatim(
                $0.prefix(Self.longestLabel).printable + ($0.count > Self.longestLabel ? "…" : ""))
        }
        widget.show(["All"] + labels, down: (index ?? -1) + 1, menuName: "All Groups") { [unowned self] in
            chosen = $0 == 0 ? nil : new[$0 - 1]
            changed()
        }
    }

    func showAll() {
        guard chosen != nil else { return }
        chosen = nil
        groups = nil
        changed()
    }
}
