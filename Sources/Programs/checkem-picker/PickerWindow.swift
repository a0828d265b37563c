import Access
import Helpers
import Icons
import Names
import Platform
import Support
import Toolkit
import Wording

/// A search field over the best matches. It is done at Enter, at Escape, or when the user turns elsewhere.
@MainActor
final class PickerWindow {
    private static let style = """
        .picker { padding: 12px; }
        .picker list { background: none; }
        .picker row { padding: 5px 10px; border-radius: 8px; }
        """

    private static let iconSize: Int32 = 28

    private let accounts: [PickerEntry]
    private let application: Application
    private let window: Window
    private let field = SearchField(name: "Search Accounts")
    private let list = SelectableList(name: "Accounts")
    private let nothing = Label("", .wrap, centred: true).styled("dim-label")
    private var shown: [PickerEntry] = []
    private var countdowns: [Label] = []
    private var icons: [String: Avatar.Content] = [:]
    private var ticker: Subscription?
    /// Nil if the accounts are the result of a search already.
    private var audience: AudienceWatch?
    private var lock: LockWatch?

    init(
        _ application: Application, accounts: [PickerEntry], areSearched: Bool,
        done: @escaping @MainActor (PickerEntry?) -> Void
    ) {
        self.accounts = accounts
        self.application = application
        application.addStyle(Self.style + Avatar.style(size: Self.iconSize, palette: Initial.palette))
        window = Window(of: application, title: "Pick an Account", width: 440, height: 380)
        window.makeFixed(icon: Product.id)
        window.setContent(Line.down(spacing: 10, field, nothing, list.scroller).styled("picker"))
        field.onChange { [unowned self] in update() }
        field.onEnter { [unowned self] in if let index = list.selected { done(shown[index]) } }
        list.onActivate { [unowned self] in done(shown[$0]) }
        field.shortcut("Down") { [list] in list.moveSelection(by: 1) }
        field.shortcut("Up") { [list] in list.moveSelection(by: -1) }
        field.onEscape { done(nil) }
        window.onClose { done(nil) }
        window.onDeactivation { done(nil) }
        // Without this watch the names stay up after the lock has closed, but no code is given.
        lock = try? LockWatch(Locations()) { [unowned self] in if lock?.isOpen == false { done(nil) } }
        audience = areSearched ? nil : AudienceWatch { [unowned self] in update() }
        audience?.look()
        update()
        field.focus()
    }

    func present() { window.present() }

    private func update() {
        // More than anybody scrolls through would only slow each key.
        let mostRows = 60
        let isHidden = field.text.trimmed.isEmpty && audience?.state.isSeenByOthers == true
        shown = isHidden ? [] : Array(accounts.ranked(by: field.text).prefix(mostRows))
        nothing.text =
            isHidden
            ? Message("Type to search. The list is hidden while the screen is shared.").text
            : "No account matches"
        nothing.isVisible = isHidden ? audience?.state.isKnown == true : shown.isEmpty
        countdowns = shown.map { _ in Label().styled("dim-label", "numeric", "caption") }
        let captions = MenuLines(shown.map(\.info)).captions
        list.show(
            shown.enumerated().map { index, account in
                let icon = Avatar(size: Self.iconSize).show(icon(of: account))
                let heading = Label(account.info.heading, .ellipsis).styled("heading")
                let caption = Label(captions[index], .ellipsis).styled("dim-label").expanding(x: true)
                return (
                    Line.across(spacing: 10, icon, heading, caption, countdowns[index]), account.info.title
                )
            })
        tick()
    }

    private func tick() {
        let now = WallClock.milliseconds
        for (account, label) in zip(shown, countdowns) {
            let left =
                account.info.scheme == .hotp
                ? nil : account.info.window(at: now / 1000).upperBound - now / 1000
            label.text = left.map { $0 < 100 ? "\($0) s" : spoken(seconds: Double($0)) } ?? ""
        }
        ticker = MainLoop.after(milliseconds: 1000 - now % 1000) { [unowned self] in tick() }
    }

    /// A picture that cannot be shown is for the window to complain of.
    private func icon(of account: PickerEntry) -> Avatar.Content {
        if let known = icons[account.info.id] { return known }
        let site = account.site
        let size = Self.iconSize * window.scale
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
