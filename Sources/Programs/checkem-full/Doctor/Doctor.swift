import Arguments
import Context
import Support
import Terminal
import Wording

enum Doctor {
    private static let forgetLost = Option(
        "forget-lost", "stop warning of accounts that are meant to be gone")

    static let command = Command(
        "doctor", "find out what is wrong, and how to fix it",
        details:
            "Checks the service, the keyring, the lock, backups, which accounts exist only on this disk, the notification server, what is known of who sees the screen, the clipboard, the picker's key, the desktop's search, the browser's extension, the config and the clock. It exits with 1 if any fails.",
        options: [forgetLost], examples: ["checkem doctor"]
    ) { invocation, context in
        if invocation.has(forgetLost) {
            let count = try context.run { try $0.forgetLostAccounts() }
            return try Console.print(
                count == 0 ? "No account is missing" : "Forgot \(count.counted("missing account"))")
        }
        let checkup = Checkup(context)
        let phone = context.backupStatus.followedFolders.isEmpty ? [] : [("phone", checkup.phone)]
        let checks =
            [
                ("keyring", checkup.keyring), ("lock", checkup.lock), ("service", checkup.service),
                ("backups", checkup.backups),
            ] + phone + [
                ("copies", checkup.copies), ("notifications", checkup.notifications),
                ("audience", checkup.audience),
                ("clipboard", checkup.clipboard), ("hotkey", checkup.hotkey), ("search", checkup.search),
                ("browser", checkup.browser),
                ("config", checkup.config),
                ("clock", checkup.clock),
            ]
        var rows = [[Styled]]()
        var isHealthy = true
        for (name, check) in checks {
            do {
                rows.append([Styled("✓", .green), Styled(name, .bold), Styled(try check())])
            } catch {
                let advice = error as? Checkup.Advice
                let failure = advice?.failure ?? Failure(error)
                if advice == nil { isHealthy = false }
                let mark = advice == nil ? Styled("✗", .red) : Styled("!", .yellow)
                rows.append([mark, Styled(name, .bold), Styled(failure.message)])
                if let fix = failure.advice { rows.append(["", "", Styled("→ \(fix)", .cyan)]) }
            }
        }
        try Columns.print(rows)
        if !isHealthy { throw AlreadyReported() }
    }

}
