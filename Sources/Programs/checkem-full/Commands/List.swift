import Access
import Arguments
import Backups
import Config
import Context
import Gets
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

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
        do {
            let isNewcomer = try context.run { try list(at: chosenTime, invocation, $0) }
            guard isNewcomer else { return }
            if isBare {
                try Setup.welcome(context)
            } else {
                Console.note("No accounts yet: try \"checkem add\"")
            }
        } catch KeyringUnavailable.absent where isBare {
            try welcome(context)
            throw KeyringUnavailable.absent
        }
    }

    /// Returns whether it has printed nothing because there has never been an account.
    @MainActor
    private static func list(at chosenTime: Int?, _ invocation: Invocation, _ context: Context) throws -> Bool
    {
        let vault = try context.open(invocation.has(removed) ? .removed : .current)
        let listed = try vault.listing(invocation.query ?? "", group: invocation.value(group))
        // The time is read only now, since unlocking the keyring can take longer than a code lasts.
        let time = chosenTime ?? context.now
        let phone = PhoneKeys(context)
        if invocation.has(.json) {
            let codes = try vault.codes(of: listed, at: time)
            try Console.print(
                json: zip(listed, codes).map { AccountJSON($0, code: $1, at: time, phone: phone) })
        } else if vault.accounts.isEmpty {
            guard invocation.has(removed) else { return try context.accountsLastSeen() == 0 }
            Console.note("No account has been removed")
        } else if listed.isEmpty {
            Console.note("No account matches")
        } else {
            try printTable(
                of: listed, at: time, areRemoved: invocation.has(removed), from: vault, phone: phone, context)
        }
        return false
    }

    @MainActor
    private static func printTable(
        of listed: [AccountInfo], at time: Int, areRemoved: Bool, from vault: OpenVault, phone: PhoneKeys?,
        _ context: Context
    ) throws {
        let codes = try vault.codes(of: listed, at: time)
        try tellOnceOfPlainKeyring(context)
        let config = context.config()
        let isHidden = config.privacy.hidesCodes && Console.tableWidth != nil
        let kinds = isHidden ? [:] : try vault.kinds(of: listed, at: time, under: Rules(config))
        let rows: [[Styled]] = zip(listed, codes).map { account, code in
            let kind = kinds[account.id]
            let counts = account.scheme == .hotp
            let left = counts ? "#\(account.counter)" : "\(account.window(at: time).upperBound - time)s"
            let digits = isHidden || counts ? nil : code.map { Styled(code: $0, kind: kind) }
            return [
                Styled(account.issuer), Styled(account.fullName),
                digits ?? .hiddenCode(digits: account.digits),
                Styled(left, .dim), Styled(account.id, .dim),
                areRemoved ? removal(of: account) : remark(on: account, kind: kind, phone: phone),
            ]
        }
        try Columns.print(
            [Styled.headings("ISSUER", "NAME", "CODE", "LEFT", "ID")] + rows, rightAligned: [3],
            flexible: [0, 1])
    }

    private static func remark(on account: AccountInfo, kind: Kind?, phone: PhoneKeys?) -> Styled {
        if account.isDisputed { return Styled("the phone has another key", .yellow) }
        return kind?.styledTitle
            ?? (phone?.contains(account) == false ? Styled("not on the phone", .dim) : "")
    }

    private static func removal(of account: AccountInfo) -> Styled {
        let day = account.removalTime.map { LocalCalendar.system().format($0, "%F") }
        return Styled(
            [day, account.removalReason?.explanation.text].compactMap(\.self).joined(separator: " "), .dim)
    }

    private static func tellOnceOfPlainKeyring(_ context: Context) throws {
        guard !context.locations.marker(.plainKeyringTold).exists, try context.lock.leavesKeysInClear()
        else {
            return
        }
        Console.warn(of: Failure(.keysInClear))
        // A full disk must not keep the codes back, and costs only a repeated warning.
        try? context.locations.marker(.plainKeyringTold).set("")
    }

    /// Greets somebody who has no keyring, or warns them if they had accounts here before.
    private static func welcome(_ context: Context) throws {
        let count = try context.accountsLastSeen()
        guard count > 0 else { return try Console.print(Setup.tips) }
        let backup = context.backupStatus.pointerToBackup.map { "; " + $0.text }
        Console.warn(
            "there was a keyring here with \(count.counted("account"))\(backup ?? ", and no backup")")
    }

}
