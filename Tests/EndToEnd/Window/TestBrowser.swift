import Foundation
import TestSupport

/// A real browser with the extension, on the pages of Tests/Peers/login_pages.py. It can resolve no other host.
final class TestBrowser {
    enum Kind: String, CaseIterable {
        case chromium
        case firefox = "firefox-esr"

        /// `make test` installs Chromium, and `make test-browsers` both.
        static let installed = allCases.filter {
            $0 == .chromium || FileManager.default.fileExists(atPath: "/usr/bin/" + $0.rawValue)
        }
    }

    private struct State: Decodable {
        let address: String
        let reports: Int
        let values: [String: String]
    }

    let port: String
    private let desktop: TestDesktop
    private let folder: Scratch
    private var visits = 0

    init(_ kind: Kind, on desktop: TestDesktop) throws {
        self.desktop = desktop
        folder = try Scratch()
        let server = try desktop.start([Checkout.root + "/Tests/Peers/login_pages.py", folder.path])
        port = try waitFor("the server listens: \(server.err)") {
            server.out.firstMatch(of: #/(\d+)\n/#).map { String($0.1) }
        }
        for name in desktop.environment.keys where name.lowercased().hasSuffix("_proxy") {
            desktop.environment[name] = nil
        }
        try desktop.must("checkem", "setup", "browser")
        let first = "http://localhost:\(port)/start"
        try folder.write("wanted", first)
        let browser = try desktop.start(
            ["env", "-u", "G_DEBUG", "NO_AT_BRIDGE=1"] + (kind == .chromium ? Self.chromium : firefox()) + [
                first
            ])
        try waitUntil("the browser shows a page: \(browser.err)", seconds: 180) { state?.address == first }
        // The extension is installed a moment after the start, and its first sign of life is that it starts the host.
        try waitUntil("the key works", seconds: 120) {
            try pressKey()
            return (try? waitUntil("the host runs", seconds: 3) { try hasHost }) != nil
        }
    }

    func site(_ host: String = "localhost") -> String { "http://\(host):\(port)" }

    func open(_ page: String, on host: String = "localhost") throws {
        visits += 1
        let address = "\(site(host))/\(page)?\(visits)"
        try folder.write("next", address)
        rename(folder["next"], folder["wanted"])
        try waitUntil("\(address) is shown") { state?.address == address && state?.reports ?? 0 > 4 }
    }

    /// It waits for the window's title, since a page runs before the browser has taken it as the tab's own.
    func pressKey() throws {
        try desktop.must(
            "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Log in, visit \(visits)[.]",
            "windowactivate", "--sync")
        // Keys that are sent to one window stay down if another takes the focus meanwhile.
        try desktop.must("xdotool", "key", "alt+shift+o")
    }

    /// What the page and its frames would submit, as they report it after this call.
    func entered() throws -> Set<String> {
        let before = state?.reports ?? 0
        try waitUntil("the page reports") { state?.reports ?? 0 > before + 2 }
        return Set(state?.values.values.filter { !$0.isEmpty } ?? [])
    }

    func waitUntilFilled(with code: String) throws {
        try waitUntil("the code is filled in: \(String(describing: state))") { try entered() == [code] }
    }

    private var state: State? {
        FileManager.default.contents(atPath: folder["state.json"]).flatMap {
            try? JSONDecoder().decode(State.self, from: $0)
        }
    }

    /// Whether a host runs in this desktop.
    private var hasHost: Bool {
        get throws {
            try desktop.run(["pgrep", "-x", "checkem-browser"]).lines.contains {
                (try? readFile("/proc/\($0)/environ"))?.contains("HOME=\(desktop.home)\0") == true
            }
        }
    }

    private static let chromium = [
        "chromium", "--no-sandbox", "--no-first-run", "--password-store=basic",
        "--disable-background-networking",
        "--disable-component-update", "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *localhost, EXCLUDE 127.0.0.1",
    ]

    /// The extension goes into the profile, since the system's folder needs root and is everybody's.
    private func firefox() throws -> [String] {
        let profile = desktop.home + "/profile"
        let settings = [
            "xpinstall.signatures.required": "false", "extensions.autoDisableScopes": "0",
            "network.dns.disabled": "true",
            "network.proxy.type": "0", "browser.aboutwelcome.enabled": "false",
            "termsofuse.bypassNotification": "true",
            "datareporting.policy.dataSubmissionEnabled": "false", "browser.preonboarding.enabled": "false",
            "network.captive-portal-service.enabled": "false",
            "network.connectivity-service.enabled": "false",
        ]
        try writeFile(profile + "/user.js", settings.map { "user_pref(\"\($0)\", \($1));\n" }.joined())
        try desktop.shell(
            """
            id=$(grep -o '{[0-9a-f-]*}' ~/.mozilla/native-messaging-hosts/org.checkem.browser.json)
            install -D ~/.local/share/checkem/browser/checkem.zip ~/profile/extensions/$id.xpi
            """)
        return [Kind.firefox.rawValue, "--no-remote", "--profile", profile]
    }
}
