import Accounts
import Arguments
import Codes
import Context
import Desktop
import Icons
import Platform
import Support
import Terminal
import Vault

enum Pick {
    private static let menu = Option(
        "menu", value: "COMMAND", "a shell command that reads lines and prints one")

    static let command = Command(
        "pick", "choose an account in a menu, and copy or type its code",
        details: """
            It is made to be bound to a key, so it answers with a popup. The menu is fuzzel, wofi, rofi or dmenu,
            or else a small window of its own. A QUERY with one best match needs no menu. If the code has under
            three seconds to live, it waits for the next.
            """,
        operands: [.optionalQuery], options: [.autotype, menu],
        examples: ["checkem pick", "checkem pick --autotype", "checkem pick --menu 'bemenu -i -l 10'"]
    ) { invocation, context in
        let news: BriefPopup?
        do {
            news = try run(invocation, context.asking(in: .dialog))
            wipeStack()
        } catch {
            let failure = Failure(error)
            Console.report(failure)
            BriefPopup("No code was taken", [failure.message, failure.advice], seconds: 8).show()
            throw AlreadyReported()
        }
        guard let news else { throw AlreadyReported() }
        news.show()
    }

    /// Nil if the user chose nothing.
    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws -> BriefPopup? {
        // The menu may stay up for minutes, and the lock may close meanwhile, so no key waits for it.
        let entries = try entries(in: context)
        wipeStack()
        guard let chosen = try choose(among: entries, invocation) else { return nil }
        let accounts = try context.accounts()
        let account = try accounts.picked(by: chosen.info.id)
        // Before a HOTP code is spent on a keyboard that is not there.
        let keyboard = invocation.has(.autotype) ? try Keyboard(context.locations) : nil
        let request = CodeRequest(
            copies: keyboard == nil, freshness: FreshnessRule(leastSeconds: FreshnessRule.secondsToLogIn))
        var reward: String?
        try context.takeCode(of: account, among: accounts, request) { event in
            event.note(now: context.now)
            if case .made(let code) = event { try keyboard?.type(code.digits) }
            if case .collected(let new) = event, context.configFile.read().config.showsGets {
                reward = new.news
            }
        }
        return BriefPopup(
            keyboard == nil ? "Code copied" : "Code typed", [account.title, reward], seconds: 3)
    }

    private static func entries(in context: Context) throws -> [PickerEntry] {
        let accounts = try context.accounts()
        let byID = Dictionary(accounts.map { ($0.id, $0) }) { first, _ in first }
        let icons = IconLibrary(context.locations)
        return context.namesByUse(of: accounts).compactMap { names in
            byID[names.id].map { PickerEntry(names, picture: try? icons.picture(of: $0)) }
        }
    }

    private static func choose(among accounts: [PickerEntry], _ invocation: Invocation) throws -> PickerEntry?
    {
        let query = invocation.query ?? ""
        let offered =
            query.isEmpty ? accounts : accounts.bestMatches(for: query)?.accounts ?? []
        let needsMenu = query.isEmpty ? !offered.isEmpty : offered.count > 1
        guard needsMenu else { return try accounts.picked(by: query) }
        let choice = try AccountMenu(command: invocation.value(menu)).choice(among: offered)
        return try choice.map(offered.picked)
    }
}
