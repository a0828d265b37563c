import Foundation

/// A favicon service on loopback, which the desktop's gets.toml then names.
package final class IconServer {
    package let folder: Scratch
    private let server: Child
    private let desktop: TestDesktop

    /// Start it before the programs that will ask it.
    package init(for desktop: TestDesktop) throws {
        self.desktop = desktop
        folder = try Scratch()
        let server = try desktop.start([
            "/usr/bin/python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder.path,
            "0",
        ])
        self.server = server
        let port = try waitFor("the icon server listens") { server.out.firstMatch(of: #/port (\d+) /#)?.1 }
        try desktop.writeConfig("[icons]\nurl = \"http://127.0.0.1:\(port)/{domain}\"\n")
        desktop.environment["no_proxy"] = "127.0.0.1"
    }

    /// The domains that it was asked about, in order.
    package var requests: [String] { server.err.matches(of: #/"GET /(\S*) /#).map { String($0.1) } }

    /// Serves a ring of this colour on white.
    package func serveLogo(of domain: String, colour: String) throws {
        try desktop.must(
            "convert", "-size", "64x64", "xc:white", "-fill", "none", "-stroke", colour, "-strokewidth", "12",
            "-draw", "circle 32,32 32,12", "png:" + folder[domain])
    }
}
