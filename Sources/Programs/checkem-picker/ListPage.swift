import Access
import Helpers
import Icons
import Names
import Platform
import Support
import Toolkit
import Wording

/// A search field over the best matches.
@MainActor
final class ListPage {
    static let iconSize: Int32 = 32
    /// The rows that fill the window. More are made only when the user goes on to them.
    private static let rowsAtOnce = 7

    let widget: Widget
    private let index: AccountIndex<PickerEntry>
    private let application: Application
    private let scale: Int32
    /// Nil if the accounts are the result of a search already.
    private let audience: AudienceWatch?
    private let choose: @MainActor (PickerEntry) -> Void
    private let field = SearchField(name: "Search Accounts")
    private let list = SelectableList(name: "Accounts")
    private let nothing = Label("", .wrap, centred: true).styled("dim-label")
    private let captions: [String: String]
    private var matches: [PickerEntry] = []
    private var countdowns: [Label] = []
    private var icons: [String: Avatar.Content] = [:]
    private var ticker: Subscription?

    init(
        _ accounts: [PickerEntry], audience: AudienceWatch?, _ application: Application, scale: Int32,
        choose: @escaping @MainActor (PickerEntry) -> Void, cancel: @escaping MainLoop.Handler
    ) {
        index = AccountIndex(accounts)
        captions = accounts.map(\.info).shortCaptions
        self.audience = audience
        self.application = application
        self.scale = scale
        self.choose = choose
        widget = Line.down(spacing: 10, field, nothing, list.scroller).styled("picker")
        field.onChange { [unowned self] in update() }
        field.onEnter { [unowned self] in if let index = list.selected { choose(matches[index]) } }
        list.onActivate { [unowned self] in choose(matches[$0]) }
        list.onNearEnd { [unowned self] in addRows() }
        field.shortcut("Down") { [list] in list.moveSelection(by: 1) }
        field.shortcut("Up") { [list] in list.moveSelection(by: -1) }
        field.onEscape(cancel)
        update()
    }

    /// Takes the focus, and goes on with what was typed ahead. Text that matches nothing is dropped, since it may be
    /// the password once more.
    func begin(with text: String, isEntered: Bool) {
        field.focus()
        guard !text.trimmed.isEmpty, let best = index.ranked(by: text).first else { return }
        field.append(text)
        if isEntered { choose(best) }
    }

    func update() {
        let isHidden = field.text.trimmed.isEmpty && audience?.state.isSeenByOthers == true
        matches = isHidden ? [] : index.ranked(by: field.text)
        nothing.text =
            (isHidden
                ? Message("Type to search. The list is hidden while the screen is shared.")
                : "No account matches")
        nothing.isVisible = isHidden ? audience?.state.isKnown == true : matches.isEmpty
        countdowns = []
        list.removeAll()
        addRows()
    }

    private func addRows() {
        for account in matches.dropFirst(countdowns.count).prefix(Self.rowsAtOnce) {
            let countdown = Label().styled("dim-label", "numeric", "caption")
            let names = Line.down(
                Label(account.info.headingLabel, .middleEllipsis).styled("heading"),
                Label(.verbatim(captions[account.info.id] ?? ""), .middleEllipsis).styled(
                    "dim-label", "caption"))
            let row = Line.across(
                spacing: 10, Avatar(size: Self.iconSize).show(icon(of: account)), names.expanding(x: true),
                countdown)
            countdowns.append(countdown)
            list.append(row, named: account.info.label)
        }
        tick()
    }

    private func tick() {
        let now = WallClock.milliseconds
        for (account, label) in zip(matches, countdowns) {
            let left =
                account.info.scheme == .hotp
                ? nil : account.info.window(at: now / 1000).upperBound - now / 1000
            label.text =
                left.map {
                    $0 < 100 ? Message("{seconds} s", ["seconds": $0]) : .duration(seconds: Double($0))
                } ?? ""
        }
        ticker = MainLoop.after(milliseconds: 1000 - now % 1000) { [unowned self] in tick() }
    }

    /// A picture that cannot be shown is for the window to complain of.
    private func icon(of account: PickerEntry) -> Avatar.Content {
        if let known = icons[account.info.id] { return known }
        let site = account.site
        let size = Self.iconSize * scale
        let bytes =
            account.picture
            ?? application.iconFile(named: site.themeNames, size: size).flatMap {
                try? Files.read($0, limit: Limits.importBytes)
            }
        let texture = bytes.flatMap { try? Texture(bytes: $0, size: size) }
        let icon =
            texture.map(Avatar.Content.picture) ?? .letter(site.initial.letter, colour: site.initial.colour)
        icons[account.info.id] = icon
        return icon
    }
}
