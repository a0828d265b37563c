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
    package func privacyWarning(for domains: [String]) -> String {
        let service = asksEachSite ? "each of them" : template.urlHost?.printable ?? "the icon service"
        return "This tells \(service) that you use \(domains.counted), and from which address. "
            + "No key, code or account name is sent."
    }

    /// Blocks, and reports each domain in turn until `report` returns false. It throws, before it has
    /// named any site, if the service cannot be reached.
    package func fetch(
        _ domains: [String], for accounts: [Account], report: (_ domain: String, Outcome) throws -> Bool
    ) throws {
        guard !domains.isEmpty else { return }
        guard Paths.program("curl") != nil else {
            throw Failure("fetching icons needs curl", hint: "install it")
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

    static func helper() throws(Failure) -> String {
        guard let helper = Paths.ownProgram("checkem-icon") else {
            throw Failure(
                "checkem-icon, which prepares pictures, is not installed", hint: "install checkem again")
        }
        return helper
    }

    /// Nil where the service has no icon.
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
        guard outcome.succeeded else { throw Failure("cannot fetch icons: \(outcome.complaint.printable)") }
        switch String(decoding: outcome.output.suffix(3), as: UTF8.self) {
        case "200" where outcome.output.count - 3 > IconPicture.mostBytes:
            throw Failure("the icon is larger than the limit of \(IconPicture.mostBytes >> 20) MiB")
        case "200": return outcome.output.dropLast(3)
        case "204", "400", "404", "410", "422": return nil
        case let status: throw Failure("the icon service answered with HTTP status \(status.printable)")
        }
    }

    /// A stranger's picture is decoded in a process that holds no key. Nil if it shows nothing.
    private static func prepare(_ picture: [UInt8], with helper: String) throws(Failure) -> [UInt8]? {
        guard !picture.isEmpty else { return nil }
        let outcome = try Subprocess.run([helper], input: picture)
        guard outcome.succeeded else { throw Failure("the service sent no picture that can be read") }
        return outcome.output.isEmpty ? nil : outcome.output
    }
}

extension [String] {
    fileprivate var counted: String { count == 1 ? "this site" : "these \(count.grouped) sites" }
}
