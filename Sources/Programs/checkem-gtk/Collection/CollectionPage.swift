import Access
import Config
import Gets
import OpenVault
import Platform
import Support
import Toolkit
import Wording

/// A badge for every kind, and the latest catches.
@MainActor
final class CollectionPage {
    private typealias Progress = CatchCollection.Progress

    let widget = Slot()
    private let ui: WindowContext
    private let content = Line.down(spacing: 24)
    private let view = Slot()
    private lazy var views = Segments(["_Kinds", "_Wall"]) { [unowned self] in
        show(isWall: $0 == 1)
    }
    private lazy var page = column(Line.down(spacing: 12, views.aligned(x: .center), view))
    /// It is built when it is first asked for.
    private var wall: WallView?
    private var wasOpen = false
    private var progress: [Progress] = []
    private var shown: (catches: [Catch], catalogue: Catalogue, day: Int)?

    init(_ ui: WindowContext) {
        self.ui = ui
        view.show(content)
        ui.follow([.lock, .accounts, .catches, .config, .visibility, .sharing], in: widget) {
            [unowned self] in
            update()
        }
    }

    private func show(isWall: Bool) {
        if isWall && wall == nil {
            wall = WallView(ui) { [unowned self] kind in progress.first { $0.kind == kind }.map(ui.showKind) }
            wall?.show(shown?.catches ?? [], isNews: false)
        }
        view.show(isWall ? wall?.widget ?? content : content)
    }

    private func update() {
        let model = ui.model
        guard model.isVisible || model.lock == .closed else { return }
        widget.show(ui.closedKeyring() ?? page)
        let catches = model.vault?.listing(of: model.catches) ?? []
        let wanted = (catches, model.config.catalogue, LocalCalendar.system().day(of: WallClock.now))
        defer { wasOpen = model.isKeyringOpen }
        guard shown.map({ $0 != wanted }) ?? true else { return }
        // After an opening of the lock, every tile would seem new.
        wall?.show(catches, isNews: wasOpen && model.isKeyringOpen)
        shown = wanted
        progress = CatchCollection(catches).progress(in: model.config.catalogue)
        let tiers = Tier.allCases.map { tier in (tier, progress.filter { $0.kind.tier == tier }) }
        content.replaceChildren(with: [overview(progress)] + tiers.filter { !$1.isEmpty }.map(tierSection))
        guard !catches.isEmpty else { return }
        let everyKind = GetTable(model.config.catalogue.kinds)
        let latest = catches.suffix(10).reversed().map { entry in
            let kind = everyKind.kind(of: entry)
            return ui.row(for: entry, as: kind)
        }
        content.append(section("Latest Catches", RowList(latest)))
    }

    private func overview(_ progress: [Progress]) -> Widget {
        let found = progress.count { $0.caught > 0 }
        let total = ui.model.catches.count
        let rarest = progress.rarest.map {
            Message(
                "Rarest: {kind}, {code} · {odds}",
                ["kind": $0.kind.label, "code": $0.entry.code, "odds": ui.model.accounts.chance(of: $0.kind)])
        }
        let share = ui.shareCollectionButton()
        share.isVisible = total > 0
        return Line.down(
            spacing: 8,
            Label(
                total == 0
                    ? "Nothing caught yet"
                    : Message("{count} catch", plural: "{count} catches", ["count": total]), .wrap
            )
            .styled("title-1"),
            Label(rarest ?? "Click a GET's popup, or copy its code while it lasts.", .wrap),
            ProgressBar(Double(found) / Double(progress.count)).named("Kinds caught"),
            Line.across(
                Label(Self.score(of: progress)).styled("caption-heading").expanding(x: true),
                share)
        ).styled("overview")
    }

    private func tierSection(_ tier: Tier, _ kinds: [Progress]) -> Widget {
        let badges = kinds.map { progress in
            let badge = Line.down(
                spacing: 3, progress.medal(),
                Label(progress.kind.label, .wrap, centred: true).limited(toCharacters: 11).styled(
                    "caption-heading"),
                Label(progress.score, centred: true).styled("caption", "dim-label", "numeric"))
            badge.styled("badge").setStyle("missing", progress.caught == 0)
            return (badge as Widget, [progress.kind.label, progress.score].list)
        }
        return section(
            tier.title, note: Label(Self.score(of: kinds)),
            Tiles(badges) { [ui] in ui.showKind(kinds[$0]) }.styled(
                "card", "badges"))
    }

    private static func score(of kinds: [Progress]) -> Message {
        Message(
            "{found} of {count} kind", plural: "{found} of {count} kinds",
            ["found": kinds.count { $0.caught > 0 }, "count": kinds.count])
    }
}
