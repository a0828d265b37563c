import Names
import Support

/// The site that an account belongs to, as far as its names tell.
package struct Site: Hashable, Sendable {
    /// The issuer, or the account's name where there is none.
    package let title: String
    /// The title as a file's name: "Proton Mail" is `proton-mail`. Empty if it has no letter or digit.
    let slug: String
    /// The domain, guessed from the issuer alone. The name is not used, since it is often a private e-mail address.
    package let domain: String?

    package init(issuer: String, name: String) {
        title = issuer.isEmpty ? name : issuer
        slug = String(Self.words(in: title).joined(separator: "-").unicodeScalars.prefix(60))
        domain = Self.domain(of: issuer)
    }

    package var initial: Initial { Initial(of: title) }

    /// The names that an icon theme might have for the site.
    package var themeNames: [String] {
        let label = domain.flatMap(Self.registeredName)
        let names = [slug, slug.filter { $0 != "-" }, label ?? ""].filter { !$0.isEmpty }
        return names.reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
    }

    /// The label before the public suffix: "acme" for login.acme.co.uk.
    private static func registeredName(in domain: String) -> String? {
        domain.registeredDomain?.split(separator: ".").first.map(String.init)
    }

    private static func words(in text: String) -> [Substring] {
        text.lowercased().split { !$0.isLetter && !$0.isNumber }
    }

    private static func domain(of issuer: String) -> String? {
        // Only the site is taken from "Acme (work)" or "https://acme.example/login".
        let text = issuer.lowercased().prefix { $0 != "(" }.trimmed
        let host = text.urlHost ?? ""
        let isHost = host.dropLast().contains(".") && !host.contains(" ")
        let labels = isHost ? host.split(separator: ".").map(String.init) : [words(in: text).joined(), "com"]
        let isPlain = labels.allSatisfy { label in
            (1...63).contains(label.utf8.count)
                && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        }
        return isPlain && labels.count > 1 ? labels.joined(separator: ".") : nil
    }
}

extension Findable {
    package var site: Site { Site(issuer: info.issuer, name: info.name) }
}
