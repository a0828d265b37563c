import Arguments
import Config
import Context
import Gets
import Names
import OpenVault
import Support
import Terminal
import Wording

enum GetsCommand {
    private static let by = Option(
        "by", value: "GROUPING", .oneOf(["rarity", "type"]), "how to group them (rarity)")

    static let command = Command(
        "gets", "list the kinds of GET, or turn some on or off",
        details:
            "Shows whether each kind is on, its odds, and how long your accounts take to give one on average.",
        options: [by, .json], examples: ["checkem gets --by type"],
        subcommands: [switching("enable", on: true), switching("disable", on: false)], action: list)

    private static func switching(_ verb: String, on: Bool) -> Command {
        Command(
            verb, "turn kinds, types or tiers \(on ? "on" : "off")",
            details: "Edits gets.toml, keeping its comments and layout. A running daemon follows at once.",
            operands: [Operand("NAME", .many, .kind)], examples: ["checkem gets \(verb) palindrome physics"]
        ) { try set($0.operands, on: on, $1) }
    }

    @MainActor
    private static func list(_ invocation: Invocation, _ context: Context) throws {
        let config = context.config()
        let groups: [(title: Styled, kinds: [Kind])] =
            invocation.value(by) == "type"
            ? Family.allCases.map { family in
                (Styled(family.rawValue), config.catalogue.kinds.filter { $0.family == family })
            }
            : Tier.allCases.map { tier in (tier.styled, config.catalogue.kinds.filter { $0.tier == tier }) }
        if invocation.has(.json) {
            return try Console.print(
                json: groups.flatMap(\.kinds).map { Row($0, isOn: $0.isOn(under: config.switches)) })
        }
        let estimate = Estimate(context)
        var rows: [[Styled]] = []
        for group in groups where !group.kinds.isEmpty {
            rows +=
                (rows.isEmpty ? [] : [[]]) + [
                    [group.title.adding(.bold)] + Styled.headings("", "ODDS", "ONE EVERY", "RULE")
                ]
            rows += group.kinds.map { kind in
                let isOn = kind.isOn(under: config.switches)
                let wait = estimate.accounts.meanWait(for: kind).map(spoken) ?? ""
                let cells = [
                    Styled("  " + kind.name), isOn ? Styled("on", .green) : "off",
                    Styled(estimate.accounts.chance(of: kind).text),
                    Styled(wait), Styled(kind.criterion.text),
                ]
                return isOn ? cells : cells.map { $0.adding(.dim) }
            }
        }
        try Columns.print(rows)
        try Console.print("\n" + estimate.expectation(under: config))
    }

    @MainActor
    private static func set(_ names: [String], on: Bool, _ context: Context) throws {
        let named = try names.map(context.config().catalogue.kinds(named:))
        // Only the named lines are written. The window's switch also overrides the more specific ones.
        let config = try context.configFile.update { config in
            for name in names { config.switches[Catalogue.normalised(name)] = on }
        }
        for (name, kinds) in zip(names, named) {
            try Console.print("\(Catalogue.normalised(name).printable) is \(on ? "on" : "off")")
            let unmoved = kinds.filter { $0.isOn(under: config.switches) != on }.map(\.name)
            guard !unmoved.isEmpty else { continue }
            Console.warn(
                "a more specific line in gets.toml keeps these \(on ? "off" : "on"): \(unmoved.joined(separator: ", "))"
            )
        }
        let estimate = Estimate(context)
        try Console.print(estimate.expectation(under: config))
        if on { context.configFile.read().limitOffer(for: estimate.own)?.hint() }
    }

    /// The user's accounts, or an ordinary one where there are none to go by.
    private struct Estimate {
        let own: [AccountInfo]
        let accounts: [AccountInfo]
        private let phrase: String

        init(_ context: Context) {
            own = (context.vaultIfOpen()?.accounts ?? []).filter(\.canHaveGets)
            accounts =
                own.isEmpty
                ? [AccountInfo(id: "", issuer: "", name: "", labelPrefix: "", format: UsualFormat())] : own
            phrase = own.isEmpty ? "For each 30-second account" : "With your \(own.count.counted("account"))"
        }

        func expectation(under config: Config) -> String {
            "\(phrase), expect \(PopupLoad(Rules(config), accounts: accounts).detailedEstimate.text)"
        }
    }

    private struct UsualFormat: CodeFormat {
        let scheme = Scheme.totp
        let algorithmName = "SHA1"
        let digits = 6
        let period = 30
        let fingerprint: UInt64 = 0
    }

    private struct Row: Encodable {
        let name: String, type: String, tier: String
        let codes: Int
        let enabled: Bool

        init(_ kind: Kind, isOn: Bool) {
            name = kind.name
            type = kind.family.rawValue
            tier = kind.tier.rawValue
            codes = kind.count
            enabled = isOn
        }
    }
}
