import OTP
import Platform
import Support
import Toolkit

/// One account's card in the list. It is reused for others as the list scrolls.
@MainActor
final class AccountCard: RecycledRow {
    let widget: Widget
    private(set) var account: Account?
    private(set) var menuButton: MenuButton?

    private let card: Line
    private let tile = IconTile()
    private let title = Label("", .ellipsis)
    private let star = Image(icon: "starred-symbolic", size: 12).styled("star")
    private let code = Label().styled("code", "numeric").aligned(y: .center)
    private let aside = Label("", .ellipsis).aligned(x: .start, y: .center)
    private let ring = CountdownRing()
    private let ask = Image(icon: "view-refresh-symbolic").styled("dim-label", "ring")
    private let codeLine: Line
    private var face: CodeFace?
    private var isCramped = false

    init() {
        codeLine = Line.across(code, aside).styled("code-line")
        let words = Line.down(Line.across(spacing: 5, star, title), codeLine).expanding(x: true).aligned(
            y: .center)
        card = Line.across(tile.widget, words.styled("words"), ring.widget, ask)
        widget = card
    }

    func add(menu: [[MenuItem]]) {
        let button = MenuButton(icon: "view-more-symbolic", name: "Account Menu", sections: menu)
        card.append(button.styled("flat"))
        card.onSecondaryClick { [weak button] in button?.open() }
        menuButton = button
    }

    /// With large text the aside gets a line of its own. That line is always there, so that rows never jump.
    func setCramped(_ isCramped: Bool) {
        guard isCramped != self.isCramped else { return }
        self.isCramped = isCramped
        face = nil
        codeLine.setRunsDown(isCramped)
        codeLine.setStyle("stacked", isCramped)
    }

    /// Returns what a screen reader says for the row.
    func show(_ account: Account, icon: IconTile.Content, face: Result<CodeFace, Failure>) -> String {
        let isSameAccount = account.id == self.account?.id
        if account != self.account {
            let names = [account.issuer, account.fullName].filter { !$0.isEmpty }.map(
                \.printable.markupEscaped)
            let rest = names.dropFirst().map { "  <span alpha=\"60%\">\($0)</span>" }
            title.setMarkup("<b>\(names.first ?? account.title)</b>" + rest.joined())
            menuButton?.named("Menu for \(account.title)")
            star.isVisible = account.details.isFavourite
            self.account = account
        }
        tile.show(icon)
        switch face {
        case .success(let face):
            show(face, isSameAccount: isSameAccount)
            return "\(account.title), \(account.details.isFavourite ? "favourite, " : "")\(face.speech)"
        case .failure(let failure):
            self.face = nil
            code.text = ""
            aside.text = failure.sentences
            aside.setStyles(["error"])
            card.setStyles(["card", "account"])
            ring.widget.isVisible = false
            ask.isVisible = false
            return "\(account.title), \(failure.sentences)"
        }
    }

    private func show(_ new: CodeFace, isSameAccount: Bool) {
        guard new != face else { return }
        // A row that was out of view has missed the moment, and should not pulse late.
        let hasRolled = isSameAccount && face.map { $0.code != new.code && $0.secondsLeft ?? 0 <= 2 } == true
        if new.markup != face?.markup { code.setMarkup(new.markup) }
        aside.text = new.aside
        aside.isVisible = isCramped || !new.aside.isEmpty
        aside.setStyles(new.next == nil && new.kind != nil ? ["chip"] : ["next", "dim-label", "numeric"])
        let lighting = new.kind.map { ["get", $0.tier.rawValue] } ?? []
        card.setStyles(["card", "account"] + lighting + (hasRolled ? ["rolled"] : []))
        ring.widget.isVisible = new.secondsLeft != nil
        ask.isVisible = new.secondsLeft == nil
        ring.show(new)
        face = new
    }
}

/// The time that a code has left, as an arc around a number.
@MainActor
private final class CountdownRing {
    private let number = Label(centred: true).styled("numeric")
    private var fraction = 0.0
    private lazy var arc = Drawing(side: 34) { [weak self] canvas in
        canvas.arc(turns: 0...1, thickness: 3, opacity: 0.18)
        canvas.arc(turns: 1 - (self?.fraction ?? 0)...1, thickness: 3)
    }
    private(set) lazy var widget = Overlay(number, over: arc).styled("ring").aligned(y: .center)

    func show(_ face: CodeFace) {
        fraction = face.fractionLeft
        number.text = face.countdown
        widget.setStyle("ending", face.next != nil)
        arc.repaint()
    }
}
