import Backups
import Config
import Context
import Gets
import Names
import OpenVault
import Platform
import Support
import Toolkit

/// The accounts with their live codes.
@MainActor
final class CodesPage {
    let widget = Slot()
    var searchButton: Widget { search.button }

    private let ui: WindowContext
    private let copier: Copier
    private let icons: IconStore
    private let actions: AccountActions
    private let search = SearchBar(name: "Search Accounts")
    private let sharing = Banner()
    private let ring = CountdownRing()
    private let nextGet: NextGetBar
    private let missed: MissedRow
    private let body = Slot()
    private let welcome: Widget
    private let noMatches = StatusPage(icon: "system-search-symbolic", title: "No Matches")
    private lazy var missing = StatusPage(
        icon: "dialog-warning-symbolic", title: "Your Accounts Are Missing",
        description: "A backup brings them back.",
        pill("Bring Them _Back…", action: ui.recover).styled("suggested-action"))
    private lazy var content = Line.down(search, body)
    private lazy var list = RecyclingList(
        name: "Accounts", make: { [unowned self] in makeRow() },
        fill: { [unowned self] in fill($0, with: $1) })
    private lazy var groups = GroupBar { [unowned self] in update() }
    private lazy var listing = Line.down(
        sharing.widget, Clamp(nextGet.widget, width: Clamp.listWidth),
        Clamp(missed.widget, width: Clamp.listWidth), Clamp(groups.widget, width: Clamp.listWidth),
        list.styled("accounts"))
    /// The accounts that the search or the group lets through, with favourites first.
    private var shown: [AccountInfo] = []
    /// An account with the commonest period. Its countdown is the one in the ring above the list.
    private var pacemaker: AccountInfo?
    private var shortNames: [String: String] = [:]
    private var ticker: Alarm?
    /// The kinds of the live GETs. They are judged once a second for all rows, since twins depend on all accounts.
    private var judged: (time: Int, kinds: [String: Kind])?
    private var isMapped = false
    private var awaitedID: String?
    private var revealing: Subscription?
    private var model: Model { ui.model }

    init(_ ui: WindowContext, copier: Copier, icons: IconStore) throws(Failure) {
        self.ui = ui
        self.copier = copier
        self.icons = icons
        actions = AccountActions(ui)
        nextGet = NextGetBar(ui.model)
        missed = MissedRow(ui)
        welcome = StatusPage(
            icon: "dialog-password-symbolic", title: "No Accounts Yet",
            description: "Drop or paste a QR code, or bring them all from your old app.",
            pill("_Bring Your Accounts") { ui.showSetup(.accounts) }.styled("suggested-action"))
        ticker = try Alarm { [unowned self] in tick() }

        model.observe([.accounts, .sharing]) { [unowned self] in update() }
        model.observe([.config, .visibility, .icons, .catches]) { [unowned self] in tick() }
        widget.onMapped { [unowned self] in
            isMapped = $0
            offerSearch()
            tick()
        }
        nextGet.widget.append(ring.widget)
        nextGet.onCatch = { [unowned self] in collect($0) }
        copier.copied = { [unowned self] in
            if search.isOpen { reveal($0) }
            tick()
        }
        list.onActivate { row in row.account.map(copier.copyCode) }
        search.onChange { [unowned self] in update() }
        search.onEnter { [unowned self] in shown.first.map(copier.copyCode) }
        search.field.shortcut("Down") { [unowned self] in list.focus(on: 0) }
        search.field.shortcut("Escape") { [unowned self] in
            search.isOpen = false
            focusList()
        }
        ui.window.shortcut("<Control>f") { [unowned self] in
            guard search.button.isSensitive else { return }
            search.isOpen = true
            search.field.focus()
        }
        search.onOpen { ui.go(to: .codes) }
        ui.window.onKeys("Escape") { [unowned self] in
            defer { search.isOpen = false }
            return search.isOpen
        }
        ui.window.onKeys("<Control>z", actions.undoRemoval)
        list.shortcuts(of: menu { [unowned self] in list.focused?.account })
        list.shortcut("<Shift>F10|Menu") { [unowned self] in list.focused?.menuButton?.open() }
        update()
    }

    func focusList() { list.focus(on: 0) }

    /// Brings the account into view, ready for Enter.
    func reveal(_ account: AccountInfo) {
        ui.go(to: .codes)
        search.isOpen = false
        if !groups.lets(through: account) { groups.showAll() }
        shown.firstIndex { $0.id == account.id }.map(list.focus)
    }

    /// Shows an account that has just been added, and offers it to a followed phone that lacks it.
    func welcome(_ account: AccountInfo) {
        guard ui.arePagesShown else { return }
        reveal(account)
        guard model.phone?.contains(account) == false else { return }
        ui.toasts.show(
            "Not on your phone yet", button: ("Show _QR Code", { [actions] in actions.showQR(account) }))
    }

    /// Brings the account of a heads-up into view as soon as it has been read, and marks its row.
    func reveal(accountWithID id: String) {
        awaitedID = id
        update()
    }

    private func collect(_ get: LiveGet) {
        reveal(get.account)
        ui.change(failing: "Cannot Collect It") {
            try $0.collect([get])[0]
        } then: { [ui] in
            ui.tell(of: $0, after: "Caught!")
        }
    }

    private func update() {
        let wasEmpty = shown.isEmpty
        judged = nil
        let listed = model.listedAccounts
        groups.show(groupsOf: listed)
        // A search looks in every group.
        groups.widget.isSensitive = search.text.isEmpty
        shown =
            search.text.trimmed.isEmpty
            ? listed.filter(groups.lets(through:)).favouritesFirst
            : (try? model.vault?.listing(search.text)) ?? []
        shortNames = model.accounts.namesAmongNamesakes
        let timed = model.accounts.filter { $0.scheme != .hotp }
        let counts = Dictionary(timed.map { ($0.period, 1) }, uniquingKeysWith: +)
        pacemaker = timed.max {
            counts[$0.period, default: 0] < counts[$1.period, default: 0]
        }
        list.reload(count: shown.count)
        let empty = model.keyring.value?.lost == 0 ? welcome : missing
        body.show(
            model.accounts.isEmpty
                ? empty : shown.isEmpty && !search.text.trimmed.isEmpty ? noMatches : listing)
        widget.show(ui.closedKeyring() ?? content)
        offerSearch()
        if wasEmpty && isMapped && !search.isOpen { list.focus(on: 0) }
        if model.isKeyringOpen, let id = awaitedID.take(),
            let account = model.accounts.first(where: { $0.id == id })
        {
            model.session?.comingGet = (id, WallClock.now + model.config.notify.headsUp)
            // The list can scroll only once it has been laid out.
            revealing = MainLoop.after(milliseconds: 200) { [unowned self] in reveal(account) }
        }
        tick()
    }

    private func offerSearch() {
        // The button never hides, which would make the tabs jump in and out of the header bar.
        search.button.isSensitive = !model.accounts.isEmpty && ui.arePagesShown
        if !isMapped || model.accounts.isEmpty { search.isOpen = false }
        search.captureKeys(of: isMapped && !model.accounts.isEmpty ? ui.window : nil)
    }

    /// Redraws the codes. It repeats once a second while the page can be seen.
    private func tick() {
        let isLive = isMapped && model.isVisible && !model.accounts.isEmpty
        let now = WallClock.now
        judged = nil
        if isLive {
            list.refreshVisible()
            nextGet.show(at: now)
            missed.show(at: now)
            sharing.show(
                model.isShared
                    ? "Accounts and codes are hidden while the screen is shared. Search for one, and Enter copies its code."
                    : nil)
            let pace = pacemaker.flatMap {
                try? CodeFace($0, at: now, from: nil, kind: nil, taken: nil, hidesCodes: true)
            }
            ring.widget.isVisible = pace != nil
            pace.map(ring.show)
        }
        do { try ticker?.set(to: isLive ? now + 1 : nil) } catch {
            ui.report("Codes Have Stopped", error)
        }
    }

    private func makeRow() -> AccountCard {
        let row = AccountCard()
        row.settle = actions.settle
        row.add(menu: menu { [weak row] in row?.account })
        row.widget.reorderable(
            place: { [unowned self, weak row] in model.accounts.firstIndex { $0.id == row?.account?.id } },
            dropped: { [unowned self, weak row] source in
                guard model.accounts.indices.contains(source), let target = row?.account else { return }
                move(model.accounts[source], toPlaceOf: target)
            })
        return row
    }

    private func fill(_ row: AccountCard, with index: Int) -> (name: Message, description: Message) {
        let account = shown[index]
        let now = WallClock.now
        let taken = model.session?.takenCodes[account.id].flatMap { now < $0.expiry ? $0.code : nil }
        let face = Result {
            try CodeFace(
                account, at: now, from: model.vault, kind: kinds(at: now)[account.id], taken: taken,
                hidesCodes: model.hidesCodes)
        }.mapError { Failure($0) }
        let width = min(ui.window.widthForText, Double(Clamp.listWidth))
        let layout: AccountCard.Layout = width < 290 ? .cramped : width >= 700 ? .wide : .usual
        row.setLayout(layout)
        let coming = model.session?.comingGet
        row.isComing = coming?.account == account.id && now < coming?.latest ?? 0 && !model.isWatched
        row.commonPeriod = pacemaker?.period
        // About how many letters are left beside the icon, the menu and, on one line, the code.
        let room = Int(width - (layout == .wide ? 440 : 140)) / 8
        let fits = account.issuer.count + account.fullName.count <= room
        let name = row.show(
            account, name: fits ? account.fullName : shortNames[account.id] ?? "",
            isOnlyHere: model.phone?.contains(account) == false, icon: icons.icon(for: account), face: face)
        return (name, (try? face.get().timeLeft) ?? "")
    }

    private func kinds(at time: Int) throws -> [String: Kind] {
        if let judged, judged.time == time { return judged.kinds }
        let kinds = try model.vault?.kinds(of: shown, at: time, under: model.rules) ?? [:]
        judged = (time, kinds)
        return kinds
    }

    /// One list serves both a row's menu and the keys, which differ in how they find the account.
    private func menu(for account: @escaping @MainActor () -> AccountInfo?) -> [[MenuItem]] {
        func item(_ label: Message, _ keys: String?, _ action: @escaping @MainActor (AccountInfo) -> Void)
            -> MenuItem
        {
            MenuItem(label, keys: keys) { account().map(action) }
        }
        return [
            [
                item("_Copy Code", "<Control>c", copier.copyCode), item("_Rename…", "F2", actions.rename),
                item("D_etails…", "<Control>e", actions.showDetails),
                item("Toggle _Favourite", "<Control>d", actions.toggleFavourite),
                item("Show _QR Code", nil, actions.showQR), item("Mu_te Popups", nil, actions.mute),
            ],
            [
                item("Move _Up", "<Alt>Up") { [unowned self] in move($0, by: -1) },
                item("Move _Down", "<Alt>Down") { [unowned self] in move($0, by: 1) },
            ],
            [item("Re_move", "Delete", actions.remove)],
        ]
    }

    private func move(_ account: AccountInfo, by step: Int) {
        guard let index = shown.firstIndex(of: account), shown.indices.contains(index + step) else { return }
        move(account, toPlaceOf: shown[index + step])
    }

    private func move(_ account: AccountInfo, toPlaceOf target: AccountInfo) {
        guard let source = model.accounts.firstIndex(of: account),
            let destination = model.accounts.firstIndex(of: target), source != destination
        else { return }
        guard account.isFavourite == target.isFavourite else {
            ui.toasts.show("Favourites stay above the others")
            return
        }
        model.move(from: source, to: destination) { [ui] in ui.report("Cannot Move the Account", $0)
        }
        shown.firstIndex(of: account).map(list.focus)
    }
}
