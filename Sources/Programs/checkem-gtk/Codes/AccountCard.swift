import Gets
import Names
import Support
import Toolkit

/// One account's card in the list. It is reused for others as the list scrolls.
@MainActor
final class AccountCard: RecycledRow {

    /// How much room the window has, for its size of text.
    enum Layout {
        /// There is no room for the next code.
        case cramped
        case usual
        /// The names and the code share one line.
        case wide
    }

    let widget: Widget
    /// Codes of this period count down in the ring above the list, and need none of their own.
    var commonPeriod: Int? { didSet { if commonPeriod != oldValue { face = nil } } }
    /// Whether a heads-up has said that this account has a GET soon.
    var isComing = false { didSet { if isComing != oldValue { face = nil } } }
    private(set) var account: AccountInfo?
    private(set) var menuButton: MenuButton?

    /// Is told whether the user wants the phone's key for a disputed account.
    var settle: @MainActor (AccountInfo, _ usingPhonesKey: Bool) -> Void = { _, _ in }

    private let card: Line
    private let line: Line
    private let tile = Avatar(size: Avatar.size)
    private let title = Label("", .ellipsis).styled("heading")
    private let caption = Label("", .ellipsis).styled("dim-label")
    private let star = Image(icon: "starred-symbolic", size: 12).styled("star")
    private let alone = Image(icon: "computer-symbolic", size: 12).styled("dim-label").explained(
        "Only on this computer")
    private let code = Label().leftToRight().styled("code", "numeric").aligned(y: .center)
    private let aside = Label("", .ellipsis).aligned(x: .start, y: .center)
    private let ring = CountdownRing()
    private let ask = Image(icon: "view-refresh-symbolic").styled("dim-label", "ring")
    private let dispute = Line.down(spacing: 6).styled("dispute")
    private let words: Line
    private var face: CodeFace?
    private var layout = Layout.usual

    init() {
        let codeLine = Line.across(spacing: 10, code, aside).styled("code-line")
        let names = Line.across(spacing: 6, star, title, caption, alone).expanding(x: true).aligned(
            y: .center)
        words = Line.down(names, codeLine).expanding(x: true).aligned(y: .center)
        line = Line.across(tile, words.styled("words"), ring.widget, ask)
        dispute.isVisible = false
        card = Line.down(line, dispute)
        widget = card
    }

    func add(menu: [[MenuItem]]) {
        let button = MenuButton(icon: "view-more-symbolic", name: "Account Menu", sections: menu)
        line.append(button.styled("flat"))
        card.onSecondaryClick { [weak button] in button?.open() }
        menuButton = button
    }

    func clear() {
        account = nil
        face = nil
        code.setMarkup("")
        aside.text = ""
    }

    func setLayout(_ layout: Layout) {
        guard layout != self.layout else { return }
        self.layout = layout
        face = nil
        words.setRunsDown(layout != .wide)
        words.setStyle("one-line", layout == .wide)
    }

    /// Returns what a screen reader says for the row.
    func show(
        _ account: AccountInfo, name: String, isOnlyHere: Bool, icon: Avatar.Content,
        face: Result<CodeFace, Failure>
    )
        -> Message
    {
        let isSameAccount = account.id == self.account?.id
        if account != self.account {
            title.text = account.headingLabel
            menuButton?.named(Message("Menu for {account}", ["account": account.label]))
            star.isVisible = account.isFavourite
            showDispute(of: account)
            self.account = account
        }
        caption.text =
            account.issuer.isEmpty ? "" : .verbatim(name.printable)
        tile.show(icon)
        alone.isVisible = isOnlyHere
        switch face {
        case .success(let face):
            show(face, isSameAccount: isSameAccount)
            let marks: [Message?] = [
                account.isFavourite ? "favourite" : nil, isOnlyHere ? "only on this computer" : nil,
            ]
            return ([account.label] + marks.present + [face.speech]).list
        case .failure(let failure):
            self.face = nil
            code.text = ""
            aside.text = failure.sentences
            aside.setStyles(["error"])
            aside.setOverflow(.wrap)
            aside.isVisible = true
            card.setStyles(["card", "account"])
            ring.widget.isVisible = false
            ask.isVisible = false
            return [account.label, failure.sentences].list
        }
    }

    /// The buttons are made only for a disputed account, which keeps the other rows cheap.
    private func showDispute(of account: AccountInfo) {
        dispute.isVisible = account.isDisputed
        guard account.isDisputed else { return dispute.replaceChildren(with: []) }
        let answers = Line.across(spacing: 6)
        for (label, usesPhone) in [(Message("Use the Phone’s"), true), (Message("Keep This One"), false)] {
            answers.append(Button(label) { [weak self] in self?.settle(account, usesPhone) }.wrapping())
        }
        dispute.replaceChildren(with: [
            Label("Your phone has another key for this account.", .wrap).styled("warning"),
            answers,
        ])
    }

    private func show(_ new: CodeFace, isSameAccount: Bool) {
        guard new != face else { return }
        // A row that was out of view has missed the moment, and should not pulse late.
        let hasRolled = isSameAccount && face.map { $0.code != new.code && $0.secondsLeft ?? 0 <= 2 } == true
        if new.markup != face?.markup { code.setMarkup(new.markup) }
        let isMarked = isComing && new.kind == nil
        aside.text = isMarked ? "GET soon" : new.aside
        aside.isVisible = layout != .cramped && !aside.isEmpty
        let isChip = isMarked || new.next == nil && new.kind != nil
        aside.setStyles(isChip ? ["chip"] : ["next", "dim-label", "numeric"])
        // A next code that wrapped would make every row jump in each period.
        aside.setOverflow(isChip ? .wrap : .ellipsis)
        let lighting = new.kind.map { ["get", $0.tier.rawValue] } ?? (isMarked ? ["coming"] : [])
        card.setStyles(["card", "account"] + lighting + (hasRolled ? ["rolled"] : []))
        // In the wide layout a hidden ring keeps its room, so that the codes line up.
        let isCommonPeriod = new.period == commonPeriod
        ring.widget.isVisible = new.secondsLeft != nil && (!isCommonPeriod || layout == .wide)
        ring.widget.setStyle("common-period", isCommonPeriod)
        ask.isVisible = new.secondsLeft == nil
        ring.show(new)
        face = new
    }
}
