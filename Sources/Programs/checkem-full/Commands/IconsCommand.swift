import Arguments
import Config
import Context
import Icons
import Names
import OpenVault
import Support
import Terminal
import Wording

enum IconsCommand {
    private static let yes = Option("yes", letter: "y", "do not ask")
    private static let again = Option("again", "also those that were fetched before")

    static let command = Command(
        "icons", "get icons for your accounts",
        details: """
            The window shows an account's own icon, else your own file, such as ~/.config/checkem/icons/github.png, else a
            fetched icon, else the icon theme's, else a coloured initial.
            """,
        examples: ["checkem icons fetch", "checkem icons import aegis-icons.zip"],
        subcommands: [
            Command(
                "fetch", "download your sites' icons",
                details: """
                    Guesses each site's domain from its issuer and asks the service that [icons] in gets.toml
                    names, by default Google's. That tells the service which sites you use, so it asks first.
                    """,
                operands: [Operand("QUERY", .optional, .account)], options: [yes, again],
                examples: ["checkem icons fetch", "checkem icons fetch github --again"], action: fetch),
            IconsImport.command,
        ], action: nil)

    @MainActor
    private static func fetch(_ invocation: Invocation, _ context: Context) throws {
        // A mistake in this table stops the fetch, since the defaults may name another service than the user chose.
        let fetcher = IconFetcher(
            url: try context.configFile.read().require(.icons).iconURL,
            locations: context.locations)
        let domains = try context.run {
            let vault = try $0.open()
            let account = try invocation.operands.first.map(vault.accounts.picked)
            return try vault.iconDomains(for: account, from: fetcher, again: invocation.has(again))
        }
        guard !domains.isEmpty else { return try Console.print("There are no icons left to fetch") }
        Console.note(domains.joined(separator: ", ") + "\n" + fetcher.privacyWarning(for: domains).text)
        guard try invocation.has(yes) || Prompt.confirm("Fetch the icons?") else {
            throw Failure(
                "nothing was fetched", hint: Console.isInteractive ? nil : "--yes fetches without asking")
        }
        var hasFailed = false
        try context.run { try $0.open(quietly: true) }.fetchIcons(domains, from: fetcher) { domain, outcome in
            switch outcome {
            case .fetched: try Console.print("Fetched \(domain)")
            case .notFound: try Console.print("No icon for \(domain)")
            case .failed(let failure):
                hasFailed = true
                Console.report(failure.at(domain))
            }
            return true
        }
        if hasFailed { throw AlreadyReported() }
    }
}
