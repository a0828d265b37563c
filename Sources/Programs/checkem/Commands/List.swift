import Access
import Accounts
import Arguments
import Backups
import Config
import Context
import Keyring
import Platform
import Support
import Terminal
import Vault

enum List {
    private static let removed = Option("removed", "list the removed accounts instead")
    private static let group = Option("group", value: "GROUP", "list only the accounts in this group")

    static let command = Command(
        "list", "list the accounts with their codes", aliases: ["ls"],
        details:
            "GETs are lit up and trips are in bold. A HOTP code stays good until it is used, so only \"code\" shows one.",
        operands: [.optionalQuery], options: [.json, .at, removed, group],
        examples: ["checkem list", "checkem list --json --at 2027-03-14T15:09:26Z"],
        action: run)

    @MainActor
    static func run(_ invocation: Invocation, _ context: Context) throws {
        let chosenTime = try invocation.time(.at)
        let isBare = invocation.path.count == 1
        let accounts: [Account]
        do {
            accounts = try context.accounts(invocation.has(removed) ? .removed : .current)
        } catch KeyringUnavailable.absent where isBare {
            try welcome(context)
            throw KeyringUnavailable.absent
        }
        let listed = try (invocation.value(group).map(accounts.members) ?? accounts).ranked(
            by: invocation.query ?? "")
        // Only now, since unlocking the keyring can take longer than a code lasts.
        let time = chosenTime ?? context.now
        try context.checkMayShowCodes(of: listed, at: time)
        let phone = PhoneKeys(context)
        if invocation.has(.json) {
            return try Console.print(json: listed.map { try AccountJSON($0, at: time, phone: phone) })
        }
        guard !accounts.isEmpty else {
            if try !invocation.has(removed) && context.silentVault.accountsLastSeen() > 0 { return }
            if isBare { return try Setup.welcome(context) }
            return Console.note(
                invocation.has(removed)
                    ? "No account has been removed" : "No accounts yet: try \"checkem add\"")
        }
        guard !listed.isEmpty else { return Console.note("No account matches") }
        try tellOnceOfPlainKeyring(context)
        let config = context.config()
        let isHidden = config.privacy.hidesCodes && Console.tableWidth != nil
        let kinds =
            isHidden ? [:] : try Rules(config).judge(among: accounts, in: .system()).liveKinds(at: time)
        let rows: [[Styled]] = try listed.map { account in
            let code = try account.code(at: time)
            let kind = kinds[account.id]
            let left =
                account.credential.scheme == .hotp
                ? "#\(account.counter)" : "\(account.credential.window(at: time).upperBound - time)s"
            return [
                Styled(account.issuer), Styled(account.fullName),
                isHidden || account.credential.scheme == .hotp
                    ? .hiddenCode(digits: code.count) : Styled(code: code, kind: kind),
                Styled(left, .dim),
                Styled(account.id, .dim),
                kind?.styledTitle
                    ?? (phone?.contains(account) == false ? Styled("not on the phone", .dim) : ""),
            ]
        }
        try Columns.print(
            [Styled.headings("ISSUER", "NAME", "CODE", "LEFT", "ID")] + rows, rightAligned: [3],
            flexible: [0, 1])
    }

    private static func tellOnceOfPlainKeyring(_ context: Context) throws {
        guard !context.locations.marker(.plainKeyringTold).exists, try context.vault.lock.leavesKeysInClear()
        else {
            return
        }
        Console.warn(of: .keysInClear)
        // A full disk must not keep the codes back, and costs only a repeated warning.
        try? context.locations.marker(.plainKeyringTold).set("")
    }

    /// Without a keyring. Somebody who had accounts is no newcomer.
    private static func welcome(_ context: Context) throws {
        let count = try context.silentVault.accountsLastSeen()
        guard count > 0 else { return try Console.print(Setup.tips) }
        let backup = context.backupStatus.pointerToBackup.map { "; " + $0 }
        Console.warn(
            "there was a keyring here with \(count.counted("account"))\(backup ?? ", and no backup")")
    }

}
