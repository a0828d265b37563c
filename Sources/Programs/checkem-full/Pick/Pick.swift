import Access
import Arguments
import Config
import Context
import Desktop
import Icons
import Names
import OpenVault
import Picking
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
            It is made to be bound to a key, so it answers with a popup. The menu is a small window of its own,
            or away from GNOME and Plasma fuzzel, wofi, rofi or dmenu if one is installed. A QUERY with one best match needs no menu. If the code has under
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
            let failure = Failure(error)
            Console.report(failure)
            try picker.report(
                failure, saying: failure.statement, advice: failure.nextStep ?? failure.remedy?.hintInPopup)?
                .show(
                    warn: context.warn)
            throw AlreadyReported()
        }
        guard let news else { throw AlreadyReported() }
        news.show(warn: context.warn)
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
        let entries = try picker.run(in: context) { try $0.menuEntries() }
        wipeStack()
        guard let chosen = try choose(among: entries, invocation, picker)?.info else { return nil }
        var lines: [Message?] = [chosen.label]
        func tell(_ event: CodeEvent) {
            event.note(now: context.now)
            lines.append(event.remark(in: context))
        }
        guard invocation.has(.autotype) else {
            try picker.copyCode(of: chosen, in: context, tell: tell)
            return BriefPopup("Code copied", lines, seconds: 3)
        }
        // The keyboard is set up first, so that no HOTP code is spent in vain.
        let keyboard = try Keyboard(context.locations)
        var failure: Failure?
        try picker.run(in: context, needsFocus: true) {
            try $0.takeCode(of: .account(chosen), CodeRequest(copies: false, freshness: .toLogIn)) {
                _, event in
                guard case .made(let code) = event else { return tell(event) }
                picker.close()
                failure = try keyboard.type(code, orCopyIn: context)
            }
        }
        if let failure { return BriefPopup("Code copied", [failure.statement.sentence] + lines, seconds: 8) }
        return BriefPopup("Code typed", lines, seconds: 3)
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
}

extension Remedy {
    /// What to do when the picker has no code to give. Whoever pressed its key has no terminal open.
    fileprivate var hintInPopup: Message {
        self == .addAccount
            ? "add one in the window, or with \"checkem add\"" : "open Check 'em, or run \"checkem doctor\""
    }
}
