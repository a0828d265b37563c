import Access
import Helpers
import Icons
import Identity
import Names
import Platform
import Support
import Toolkit

/// The one window from the key press to the code. It shows the pages that the command sends, and closes only when the
/// command is done or the user backs out.
@MainActor
final class PickerWindow {
    private static let style = """
        .picker { padding: 12px; }
        .picker list { background: none; }
        .picker row { padding: 5px 10px; border-radius: 8px; }
        .site { padding: 14px 12px 0; }
        .notice { padding: 24px 36px; }
        """

    private let application: Application
    private let audience: AudienceWatch
    private let answer: @MainActor (PickerAnswer) -> Void
    private let window: Window
    private var password: PasswordPage?
    private var list: ListPage?
    private var lock: LockWatch?
    private var countdown: Subscription?
    private var isAskingPassword = false
    private var hasChosen = false

    init(
        _ application: Application, audience: AudienceWatch,
        answer: @escaping @MainActor (PickerAnswer) -> Void
    ) {
        self.application = application
        self.audience = audience
        self.answer = answer
        application.addStyle(Self.style + Avatar.style(size: ListPage.iconSize, palette: Initial.palette))
        window = Window(of: application, title: "Pick an Account", width: 440, height: 380)
        window.makeFixed(icon: Product.id)
        window.shortcut("Escape", cancel)
        window.onClose(cancel)
        // The user may have to look their password up in another window.
        window.onDeactivation { [unowned self] in if !isAskingPassword { application.quit() } }
    }

    func raise() { if window.isVisible { window.present() } }

    func audienceChanged() { list?.update() }

    func show(_ page: PickerPage) {
        switch page {
        case .password(let isRetry): askForPassword(isRetry: isRetry)
        case .accounts(let accounts, let areSearched): show(accounts, areSearched: areSearched)
        case .accountsForSite(let accounts, let site): show(accounts, areSearched: false, for: site)
        case .pairedElsewhere(let account, let site): warn(of: site, for: account)
        case .waiting(let time): wait(until: time)
        case .failure(let text): showFailure(text)
        }
        if !window.isVisible { window.present() }
    }

    private func cancel() {
        answer(.cancelled)
        application.quit()
    }

    private func askForPassword(isRetry: Bool) {
        let page =
            password ?? PasswordPage(submit: { [answer] in answer(.password($0)) }, cancel: cancel)
        if !isAskingPassword { setContent(page.widget) }
        password = page
        isAskingPassword = true
        window.setTitle(Message("Unlock {app}", ["app": Product.name]))
        page.ask(isRetry: isRetry)
    }

    private func show(_ accounts: [PickerEntry], areSearched: Bool, for site: Origin? = nil) {
        let ahead = password?.takeTypedAhead()
        let page = ListPage(
            accounts, audience: areSearched ? nil : audience, application, scale: window.scale,
            choose: { [unowned self] in choose($0) }, cancel: cancel)
        setContent(site.map { Line.down(heading(for: $0), page.widget.expanding(y: true)) } ?? page.widget)
        list = page
        window.setTitle("Pick an Account")
        // Without this watch the names stay up after the lock has closed, but no code is given.
        lock = try? LockWatch(Locations()) { [unowned self] in if lock?.isOpen == false { application.quit() }
        }
        // Nobody can agree to a site that they have not seen yet.
        page.begin(with: ahead?.text ?? "", isEntered: ahead?.isEntered == true && site == nil)
    }

    /// The registered domain stands out, since anybody can put any name before their own.
    private func heading(for site: Origin) -> Widget {
        let heading = Line.down(
            spacing: 2,
            Label("Which account is for this site?", .wrap, centred: true).styled("dim-label"),
            address(site.domain).styled("title-3"))
        if site.name != site.domain { heading.append(address(site.name).styled("caption")) }
        return heading.styled("site")
    }

    private func address(_ text: String) -> Label {
        Label(.verbatim(text), .wrap, centred: true).limited(toCharacters: 30).leftToRight()
    }

    private func warn(of site: Origin, for account: AccountInfo) {
        let mostSites = 3
        let known = account.sites.isEmpty ? account.suggestedSites : account.sites
        let own = Array(known.prefix(mostSites)).names + (known.count > mostSites ? ", …" : "")
        let text = Message(
            "{account} is for {sites}, but this page is on:", ["account": account.headingLabel, "sites": own])
        let refuse = Button("_Do Not Fill", action: cancel).styled("suggested-action")
        let agree = Button("Trust This Site Too") { [answer] in answer(.agreed) }
        showNotice(
            Label("This May Be a Fake Site", .wrap, centred: true).styled("title-2", "error"),
            Label(text, .wrap, centred: true).limited(toCharacters: 30),
            address(site.name).styled("heading"),
            refuse, agree.styled("flat"))
        // Keys that were meant for the list must not agree.
        refuse.focus()
    }

    private func choose(_ account: PickerEntry) {
        guard !hasChosen else { return }
        hasChosen = true
        answer(.account(id: account.info.id))
    }

    private func wait(until time: Int) {
        let seconds = Label("", centred: true).styled("title-1", "numeric")
        showNotice(seconds, Label("Waiting for a fresh code…", .wrap, centred: true))
        count(down: seconds, to: time)
    }

    private func count(down label: Label, to time: Int) {
        let now = WallClock.milliseconds
        label.text = .verbatim(String(max(time - now / 1000, 1)))
        countdown = MainLoop.after(milliseconds: 1000 - now % 1000) { [unowned self] in
            count(down: label, to: time)
        }
    }

    private func showFailure(_ text: String) {
        // The failure may name accounts.
        let detail: Message =
            audience.state.isSeenByOthers
            ? "The rest is hidden while the screen is shared." : .verbatim(text)
        let close = Button("_Close", action: cancel).aligned(x: .center)
        showNotice(
            Label("No Code Was Taken", .wrap, centred: true).styled("title-2"),
            Label(detail, .wrap, centred: true).limited(toCharacters: 30), close)
    }

    private func showNotice(_ parts: Widget...) {
        let notice = Line.down(spacing: 14).styled("notice").aligned(y: .center)
        notice.replaceChildren(with: parts)
        setContent(notice)
    }

    private func setContent(_ content: Widget) {
        isAskingPassword = false
        countdown = nil
        window.setContent(content)
    }
}
