import CUnicode
import Support

/// A site as a browser tells it from every other: its scheme, host and port. Only those that nobody on the network can
/// pose as are valid, which are https and loopback.
package struct Origin: Hashable, Sendable {
    private static let mostBytes = 2 << 10
    private static let mostHostBytes = 253

    /// In ASCII and lower case. An international name stays in its `xn--` form, in which it cannot pass for another.
    package let host: String
    /// As a browser writes it: "https://example.org", or "http://localhost:8080".
    package let text: String

    /// Takes the site of an address. One without a scheme is https.
    package init(_ address: String) throws(Failure) {
        let typed = address.trimmed
        let notSite = Failure(.notSite, ["address": typed.quotedUnlessKey ?? "…"])
        let whole = typed.drop(while: \.isLetter).hasPrefix("://") ? typed : "https://" + typed
        // The path is left out, since GLib is stricter about it than browsers are.
        let start = whole.split(omittingEmptySubsequences: false) { "/?#".contains($0) }.prefix(3)
        guard typed.utf8.count <= Self.mostBytes, !typed.utf8.contains(0),
            let uri = g_uri_parse(start.joined(separator: "/"), G_URI_FLAGS_NON_DNS, nil)
        else { throw notSite }
        defer { g_uri_unref(uri) }
        // In "good.example@evil.example", the part that people read first is no host.
        guard g_uri_get_userinfo(uri) == nil, let name = g_uri_get_host(uri),
            let host = Self.asciiHost(String(cString: name))
        else { throw notSite }
        let scheme = String(cString: g_uri_get_scheme(uri))
        let port = g_uri_get_port(uri)
        let hasUsualPort = port < 0 || port == (scheme == "https" ? 443 : 80)
        self.host = host
        text = "\(scheme)://\(host)" + (hasUsualPort ? "" : ":\(port)")
        guard scheme == "https" || scheme == "http" && isLoopback else {
            throw Failure(.insecureSite, ["site": text])
        }
    }

    /// For people, who take https for granted.
    package var name: String { String(text.trimmingPrefix("https://")) }

    private var isLoopback: Bool {
        host == "localhost" || host.hasSuffix(".localhost") || host == "[::1]"
            || host.hasPrefix("127.") && g_hostname_is_ip_address(host) != 0
    }

    private static func asciiHost(_ typed: String) -> String? {
        let name = typed.lowercased().composed
        if name.contains(":") { return g_hostname_is_ip_address(name) != 0 ? "[\(name)]" : nil }
        let ascii = String.taking(g_hostname_to_ascii(name))
        let isPlain = ascii.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._".contains($0)) }
        // Where GLib turns one letter into another, a browser may not, and would go to another site.
        let isFaithful = ascii == name || String.taking(g_hostname_to_unicode(ascii)) == name
        return isPlain && isFaithful && (1...mostHostBytes).contains(ascii.utf8.count) ? ascii : nil
    }
}

extension Origin: Codable {
    package init(from decoder: any Decoder) throws { try self.init(String(from: decoder)) }

    package func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
}

extension [Origin] {
    /// These sites and then `more`, each once.
    package func joining(_ more: [Origin]) -> [Origin] {
        var seen: Set<Origin> = []
        return (self + more).filter { seen.insert($0).inserted }
    }

    package var names: String { map(\.name).joined(separator: ", ") }
}
