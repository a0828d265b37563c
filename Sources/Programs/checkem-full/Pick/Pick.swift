import Access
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
        let picker = Picker()
        let news: BriefPopup?
        do {
            news = try run(invocation, picker, context)
            wipeStack()
        } catch {
            // Backing out needs no popup.
            guard !picker.isCancelled else { throw error }
            try report(Failure(error), in: picker)
            throw AlreadyReported()
        }
        guard let news else { throw AlreadyReported() }
        news.show()
    }

    /// Nil if the user chose nothing.
    @MainActor
    private static func run(_ invocation: Invocation, _ picker: Picker, _ context: Context) throws
        -> BriefPopup?
    {
        // A menu that is not to be had is reported once it is needed.
        if invocation.query == nil, case .picker = try? AccountMenu(command: invocation.value(menu)) {
            try picker.prepare()
        }
        // The menu may stay up for minutes, so it comes between two workflows, and no key waits for it.
        let entries = try context.run(asking: .dialog(picker)) { try $0.menuEntries() }
        wipeStack()
        guard let chosen = try choose(among: entries, invocation, picker)?.info else { return nil }
        // The keyboard is set up first, so that no HOTP code is spent in vain.
        let keyboard = invocation.has(.autotype) ? try Keyboard(context.locations) : nil
        var lines: [String?] = [chosen.title]
        func take(in context: Context, freshness: FreshnessRule, closing: Bool) throws {
            try context.takeCode(
                of: .account(chosen), CodeRequest(copies: keyboard == nil, freshness: freshness)
            ) { _, event in
                event.note(now: context.now)
                switch event {
                case .made(let code):
                    guard let keyboard else { break }
                    picker.close()
                    try keyboard.type(code.digits)
                case .copied: if closing { picker.close() }
                case .phoneLeftBehind: lines.append(Message("Your phone’s counter is now behind").text)
                case .collected(let reward):
                    if context.configFile.read().config.showsGets { lines.append(reward?.news) }
                }
            }
        }
        try context.run(asking: .dialog(picker)) { context in
            do {
                try take(
                    in: context, freshness: FreshnessRule(leastSeconds: FreshnessRule.secondsToLogIn),
                    closing: true)
            } catch Question.wait(let time) where keyboard == nil {
                // A paste during the wait gets the present code, and not what was copied before, such as a password.
                try take(in: context, freshness: FreshnessRule(), closing: false)
                throw Question.wait(until: time)
            }
        }
        return BriefPopup(keyboard == nil ? "Code copied" : "Code typed", lines, seconds: 3)
    }

    @MainActor
    private static func choose(among accounts: [PickerEntry], _ invocation: Invocation, _ picker: Picker)
        throws -> PickerEntry?
    {
        let query = invocation.query ?? ""
        let offered = query.isEmpty ? accounts : accounts.bestMatches(for: query)?.accounts ?? []
        let needsMenu = query.isEmpty ? !offered.isEmpty : offered.count > 1
        guard needsMenu else { return try accounts.picked(by: query) }
        // A window that has asked for the password goes on to the list, so that there is no gap between two.
        let command = invocation.value(menu)
        let menu = try picker.isShown && command == nil ? .picker : AccountMenu(command: command)
        return try menu.choice(among: offered, areSearched: !query.isEmpty, picker: picker).map(
            offered.picked)
    }

    /// A window that is up stays up with the failure, or the user would paste whatever they had copied before.
    @MainActor
    private static func report(_ failure: Failure, in picker: Picker) throws {
        Console.report(failure)
        let isCrash = failure.innermostFirst.contains { $0.code == .helperCrashed }
        guard picker.isShown, !isCrash else {
            picker.close()
            return BriefPopup("No code was taken", [failure.message, failure.advice], seconds: 8).show()
        }
        _ = try picker.ask(.failure(failure.message.capitalised))
    }
}
