import Arguments
import Config
import Context
import Desktop
import Icons
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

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
            news = try run(invocation, context)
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
        // The menu may stay up for minutes, so it comes between two workflows, and no key waits for it.
        let entries = try context.run(asking: .dialog, entries)
        wipeStack()
        guard let chosen = try choose(among: entries, invocation)?.info else { return nil }
        // The keyboard is set up first, so that no HOTP code is spent in vain.
        let keyboard = invocation.has(.autotype) ? try Keyboard(context.locations) : nil
        let request = CodeRequest(
            copies: keyboard == nil, freshness: FreshnessRule(leastSeconds: FreshnessRule.secondsToLogIn))
        var reward: String?
        try context.run(asking: .dialog) { context in
            try context.takeCode(of: chosen, from: context.open(), request) { event in
                event.note(now: context.now)
                if case .made(let code) = event { try keyboard?.type(code.digits) }
                if case .collected(let new) = event, context.configFile.read().config.showsGets {
                    reward = new?.news
                }
            }
        }
        return BriefPopup(
            keyboard == nil ? "Code copied" : "Code typed", [chosen.title, reward], seconds: 3)
    }

    private static func entries(in context: Context) throws -> [PickerEntry] {
        let vault = try context.open()
        // A picture that cannot be read is for the window to complain of.
        return context.orderedByUse(vault.accounts).map {
            PickerEntry($0, picture: try? vault.picture(of: $0))
        }
    }

    @MainActor
    private static func choose(among accounts: [PickerEntry], _ invocation: Invocation) throws -> PickerEntry?
    {
        let query = invocation.query ?? ""
        let offered =
            query.isEmpty ? accounts : accounts.bestMatches(for: query)?.accounts ?? []
        let needsMenu = query.isEmpty ? !offered.isEmpty : offered.count > 1
        guard needsMenu else { return try accounts.picked(by: query) }
        let choice = try AccountMenu(command: invocation.value(menu)).choice(
            among: offered, areSearched: !query.isEmpty)
        return try choice.map(offered.picked)
    }
}
