import Accounts
import Platform
import Support

/// Gets sites' icons from a favicon service. This is the only use that Check 'em makes of the network.
package struct IconFetcher: Sendable {
    package enum Outcome: Equatable, Sendable {
        case fetched, notFound
        case failed(Failure)
    }

    /// No site can have this name, so whatever a service shows for it is its placeholder.
    private static let noSuchDomain = "no-such-site.invalid"

    private let template: String
    private let library: IconLibrary
    private let pictures: PictureFolder

    /// `url` has `{domain}` in it.
    package init(url: String, locations: Locations) {
        template = url
        library = IconLibrary(locations)
        pictures = PictureFolder(locations)
    }

    private var asksEachSite: Bool { template.urlHost?.firstRange(of: "{domain}") != nil }

    /// What a fetch would ask about: each domain once, and none for an account that has an icon file.
    package func domains(for accounts: [Account], again: Bool = false) -> [String] {
        let lacking = accounts.filter {
            library.file(for: $0.site) == nil && (again || !pictures.has(.fetched, of: $0))
        }
        return Set(lacking.compactMap(\.site.domain)).sorted()
    }

    /// What the user must have been told before `fetch`.
    package func privacyWarning(for domains: [String]) -> Message {
        guard !asksEachSite else {
            return Message(
                "This tells the site that you use it, and from which address. No key, code or account name is sent.",
                plural:
                    "This tells each of these {count} sites that you use it, and from which address. No key, code or account name is sent.",
                ["count": domains.count])
        }
        let service = template.urlHost.map { Message.verbatim($0.printable) } ?? "the icon service"
        return Message(
            "This tells {service} that you use this site, and from which address. No key, code or account name is sent.",
            plural:
                "This tells {service} that you use these {count} sites, and from which address. No key, code or account name is sent.",
            ["service": service, "count": domains.count])
    }

    /// Blocks, and reports each domain in turn until `report` returns false. It throws, before it has
    /// named any site, if the service cannot be reached.
    package func fetch(
        _ domains: [String], for accounts: [Account], report: (_ domain: String, Outcome) throws -> Bool
    ) throws {
        guard !domains.isEmpty else { return }
        guard Paths.program("curl") != nil else {
            throw Failure(.noCurl)
        }
        let helper = try Self.helper()
        let placeholder = asksEachSite ? nil : try download(Self.noSuchDomain)
        for domain in domains {
            var outcome = Outcome.notFound
            do throws(Failure) {
                if let bytes = try download(domain), bytes != placeholder,
                    let png = try Self.prepare(bytes, with: helper)
                {
                    for account in accounts where account.site.domain == domain {
                        try pictures.write(png, as: .fetched, of: account)
                    }
                    outcome = .fetched
                }
            } catch {
                outcome = .failed(error)
            }
            guard try report(domain, outcome) else { return }
        }
    }

    package static func helper() throws(Failure) -> String {
        guard let helper = Paths.ownProgram("checkem-icon") else {
            throw Failure(.noIconHelper)
        }
        return helper
    }

    /// Downloads a site's icon. Returns nil if the service has none.
    private func download(_ domain: String) throws(Failure) -> [UInt8]? {
        let url = template.split(separator: "{domain}", omittingEmptySubsequences: false).joined(
            separator: domain)
        // The address goes by standard input, as other users can read a process's arguments.
        let quoted = url.printable.map { "\\\"".contains($0) ? "\\\($0)" : "\($0)" }.joined()
        let outcome = try Subprocess.run(
            [
                "curl", "--disable", "--silent", "--show-error", "--globoff", "--location", "--max-redirs",
                "5",
                "--proto", "=http,https", "--max-time", "15", "--max-filesize", "\(IconPicture.mostBytes)",
                "--write-out", "%{http_code}", "--config", "-",
            ], input: Array("url = \"\(quoted)\"\n".utf8))
        guard outcome.succeeded else {
            throw Failure(.cannotFetchIcons, ["reason": outcome.complaint.printable])
        }
        switch String(decoding: outcome.output.suffix(3), as: UTF8.self) {
        case "200" where outcome.output.count - 3 > IconPicture.mostBytes:
            throw Failure(.iconTooLarge, ["mebibytes": IconPicture.mostBytes >> 20])
        case "200": return outcome.output.dropLast(3)
        case "204", "400", "404", "410", "422": return nil
        case let status: throw Failure(.iconServiceStatus, ["status": status.printable])
        }
    }

    /// Converts a downloaded picture to PNG in a process that holds no key. Returns nil if it is blank.
    private static func prepare(_ picture: [UInt8], with helper: String) throws(Failure) -> [UInt8]? {
        guard !picture.isEmpty else { return nil }
        let outcome = try Subprocess.run([helper], input: picture)
        guard outcome.succeeded else { throw Failure(.iconUnreadable) }
        return outcome.output.isEmpty ? nil : outcome.output
    }
}
