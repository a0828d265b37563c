import Access
import Announcing
import Arguments
import Backups
import Browsers
import Config
import Context
import DaemonClient
import Desktop
import Folders
import Gets
import Glibc
import OpenVault
import Platform
import Schedule
import Support
import Terminal
import Wording

/// The first run, in a terminal.
enum Setup {
    static let command: Command = Command(
        "setup", "set it all up, step by step",
        details:
            "It leads through your accounts, a password, a recovery key, popups, a key for the picker, the browser and a first catch. Each step can be skipped.",
        operands: [Operand("STEP", .optional, .oneOf(SetupStep.allCases.map(\.rawValue)))],
        options: [BrowserSteps.remove],
        examples: ["checkem setup", "checkem setup hotkey", "checkem setup browser"]
    ) { invocation, context in
        // This step asks nothing, so it needs no terminal.
        if invocation.operands.first?.lowercased() == SetupStep.browser.rawValue {
            return try invocation.has(BrowserSteps.remove)
                ? BrowserSteps.uninstall(context) : BrowserSteps.install(context)
        }
        guard !invocation.has(BrowserSteps.remove) else {
            throw Misuse("--remove goes with the step \"browser\"")
        }
        guard Console.isInteractive else {
            throw Failure("setting up needs a terminal", hint: "checkem-gtk has the same steps")
        }
        guard let name = invocation.operands.first else {
            return try lead(through: SetupStep.allCases, context)
        }
        guard let step = SetupStep(rawValue: name.lowercased()) else {
            throw Misuse("STEP must be one of \(SetupStep.allCases.map(\.rawValue).joined(separator: ", "))")
        }
        try take(step, context)
    }

    private static let greeting =
        "Welcome to Check 'em: an authenticator that tells you when a code is a great number."

    static let tips = """
        \(greeting)

          checkem setup    bring your accounts, keep them safe, and turn on popups
          checkem demo     see a GET right now
        """

    /// What `checkem` does while there are no accounts.
    @MainActor
    static func welcome(_ context: Context) throws {
        let steps = SetupProgress(context.locations).remaining ?? SetupStep.allCases
        guard Console.isInteractive, Console.tableWidth != nil, !steps.isEmpty else {
            return try Console.print(tips)
        }
        Console.note(greeting)
        try lead(through: steps, context)
    }

    @MainActor
    private static func lead(through steps: [SetupStep], _ context: Context) throws {
        let progress = SetupProgress(context.locations)
        for (index, step) in steps.enumerated() {
            try progress.record(remaining: Array(steps[index...]))
            Console.note("\n" + Styled("\(index + 1) of \(steps.count): \(step.title)", .bold).rendered())
            // A step that fails can be tried again, and holds up no other.
            while !attempt({ try take(step, context) }), try Prompt.offer("Try again?") == true {}
        }
        try progress.record(remaining: [])
        Console.note("\nAll set. \"checkem\" lists your codes, and \"checkem setup\" has these steps again.")
    }

    private static func attempt(_ work: () throws -> Void) -> Bool {
        do { try work() } catch {
            if !(error is AlreadyReported) { Console.report(Failure(error)) }
            return false
        }
        return true
    }

    @MainActor
    private static func take(_ step: SetupStep, _ context: Context) throws {
        switch step {
        case .accounts: try bringAccounts()
        case .password: try protect(context)
        case .recovery: try makeRecoveryKey(context)
        case .popups: try choosePopups(context)
        case .hotkey: try chooseKey()
        case .browser:
            let isWanted =
                try !Browser.found.isEmpty
                && Prompt.offer("Add an extension that fills a code on its own site?") == true
            if isWanted { try BrowserSteps.install(context) }
        case .practice: try practise(context)
        }
    }

    @MainActor
    private static func bringAccounts() throws {
        let ways: [(label: String, words: [String], question: String?)] = [
            ("Import another app's export, or a picture of QR codes", ["import", "--"], "The file:"),
            ("Scan a QR code on the screen", ["add", "--screen"], nil),
            ("Type a key", ["add"], nil),
            (
                "Follow your phone's backups, from Aegis, Ente Auth or Stratum", ["follow", "--"],
                "Their folder:"
            ),
            ("Recover from Check 'em's backups", ["recover", "--"], "Their folder:"),
        ]
        guard let way = try Prompt.choice(among: ways.map(\.label)).map({ ways[$0] }) else { return }
        let path = try way.question.flatMap(Prompt.line).map { [Paths.expanded($0)] }
        let invocation = try Invocation(way.words + (path ?? []), for: Checkem.command)
        try invocation.command.action?(invocation)
    }

    @MainActor
    private static func protect(_ context: Context) throws {
        let question =
            context.backupStatus.folder == nil
            ? "Keep encrypted backups, after every change?"
            : "Backups are on already. Give them a new folder or password?"
        guard try Prompt.offer(question) == true else { return }
        let suggestion = context.suggestedBackupFolder()
        let usual = suggestion.folder
        Console.note("\(Paths.abbreviated(usual)): \(suggestion.place.explanation)")
        let typed = try Prompt.line("Their folder, best a synced one [\(Paths.abbreviated(usual))]:") ?? ""
        try context.prepareKeyring()
        let isLocking =
            try context.lock.state() == .off
            && Prompt.confirm("Also lock your accounts with their password?")
        Console.note(isLocking ? Context.lockWarning.text : "The password is not stored, so keep it safe.")
        let password = try Prompt.newPassword(
            for: "the backups", need: "backups need a password", isPiped: false)
        let folder = typed.isEmpty ? usual : Paths.expanded(typed)
        try context.run { context in
            try showingProgress("Sealing") {
                try context.protect(password: password, folder: folder, locking: isLocking, progress: $0)
            }
        }
        Console.note(isLocking ? "Backups and the lock are on" : "Backups are on")
        if isLocking { context.purgeAdvice.map { Console.hint($0.text) } }
    }

    @MainActor
    private static func makeRecoveryKey(_ context: Context) throws {
        guard try Prompt.offer("Make a recovery key, in case you forget a password?") == true else { return }
        try RecoveryKeyCommand.make(to: nil, replacing: false, isPiped: false, context)
    }

    @MainActor
    private static func choosePopups(_ context: Context) throws {
        let choices = PopupChoice.all(for: context.vaultIfOpen()?.accounts ?? [], under: context.config())
        guard
            let index = try Prompt.choice(
                among: choices.map {
                    [$0.label.text, $0.load?.estimate.text].compactMap(\.self).joined(separator: ": ")
                })
        else { return }
        try context.configFile.update { choices[index].apply(to: &$0.notify) }
        try ServiceUnit.enable()
        Console.note(context.config().notify.popups ? "Popups are on" : "Popups are off")
    }

    @MainActor
    private static func chooseKey() throws {
        let keys = Hotkey.free
        guard !keys.isEmpty else {
            return Console.note("Bind \"checkem pick\" to a key in your desktop's settings")
        }
        Console.note("It opens a small menu, in which a few letters and Enter copy a code")
        guard let key = try Prompt.choice(among: keys.map(\.rawValue)).map({ keys[$0] })
        else { return }
        try key.set()
        Console.note("\(key.rawValue) opens the picker")
    }

    @MainActor
    private static func practise(_ context: Context) throws {
        guard try Prompt.offer("Catch one from a throw-away key, right now?") == true else { return }
        var isCaught = false
        var isOver = false
        let practice = try PracticeGet(kinds: PracticeGet.firstKinds, context.locations) { event in
            switch event {
            case .clicked: isCaught = true
            case .expired: isOver = true
            case .live, .closed: break
            }
        }
        defer { practice.end() }
        let popup = try practice.waitUntilLive()
        try popup.print()
        Console.note("Click its popup, or press Enter")
        let keys = MainLoop.whenReadable(STDIN_FILENO) { isCaught = true }
        withExtendedLifetime(keys) { MainLoop.run { isCaught || isOver } }
        tcflush(STDIN_FILENO, TCIFLUSH)
        guard isCaught, let get = popup.catchable else { throw Failure("it has expired") }
        Console.note(
            "Caught! "
                + (try context.run { try $0.collect(practice: get) }?.title.text
                    ?? ""))
    }
}
