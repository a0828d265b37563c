import Identity
import Platform
import Support

/// Installs the extension and its host for the browsers on this machine, as far as that needs no root.
package struct BrowserSetup: Sendable {
    /// How far one browser has come.
    package enum State: Equatable, Sendable {
        case ready, notSetUp
        /// An administrator has to run this command.
        case needsRoot([String])
        /// The user has to load this folder. Whether they have cannot be seen from here.
        case needsLoading(String)
        case needsSignature, confined
    }

    private struct Packed: Codable {
        let id: String
        let version: String
    }

    private static let secondsToPack = 60
    private static let mostBytes = 1 << 20
    /// The folder is named after Firefox's own id.
    private static let firefoxCopy =
        "/usr/share/mozilla/extensions/{ec8030f7-c20a-464f-9b0e-13a3a9e97384}/\(HostManifest.firefoxID).xpi"

    private let folder: String
    private let record: StateFile<Packed>

    package init(_ locations: Locations) {
        folder = locations.data + "/browser"
        record = locations.file(.packedExtension)
    }

    package var isInstalled: Bool { record.exists }

    package func install() throws {
        let browsers = Browser.found
        guard !browsers.isEmpty else { throw Failure(.noBrowser) }
        try install(for: browsers.filter { $0.family != .confined })
    }

    /// Packs the extension anew if it is of an earlier version, for the browsers that have it.
    package func updateAfterUpgrade() throws {
        guard let packed = try record.read(),
            Self.numbers(in: packed.version).lexicographicallyPrecedes(Self.numbers(in: Product.version))
        else { return }
        try install(for: Browser.all.filter { Files.exists($0.hostManifest) })
    }

    /// Returns the command with which an administrator removes Firefox's copy, if there is one.
    package func remove() throws -> [String]? {
        let id = try record.read()?.id
        for browser in Browser.all {
            try Files.remove(browser.hostManifest)
            if let id { try Files.remove(browser.externalExtension(id: id)) }
        }
        try Files.removeTree(folder)
        try record.remove()
        return Files.exists(Self.firefoxCopy) ? ["rm", Self.firefoxCopy] : nil
    }

    package func state(of browser: Browser) throws -> State {
        guard browser.family != .confined else { return .confined }
        guard let id = try record.read()?.id, Files.exists(folder + "/checkem.crx"),
            try files(for: browser, id: id).allSatisfy({ try contents(of: $0.key) == Array($0.value.utf8) })
        else { return .notSetUp }
        let archive = folder + "/checkem.zip"
        switch browser.family {
        case .chromium: return .ready
        case .chrome: return .needsLoading(folder + "/extension")
        case .firefox, .confined: return .needsSignature
        case .firefoxESR:
            // It is a copy, since a link would let this user change what runs in other users' browsers.
            let isCurrent = try contents(of: Self.firefoxCopy) == contents(of: archive)
            return isCurrent ? .ready : .needsRoot(["install", "-Dm644", archive, Self.firefoxCopy])
        }
    }

    private func install(for browsers: [Browser]) throws {
        let id: String
        do {
            id = try HelperProcess<String>("checkem-extension", [folder], input: []).answer(
                within: Self.secondsToPack
            ).reply
        } catch { throw error.at(.cannotPackExtension) }
        let earlierID = try? record.read()?.id
        for browser in browsers {
            if let earlierID, earlierID != id { try Files.remove(browser.externalExtension(id: earlierID)) }
            for (path, text) in try files(for: browser, id: id) { try Files.save(Array(text.utf8), to: path) }
        }
        try record.write(Packed(id: id, version: Product.version))
    }

    /// The texts of the files in a browser's settings, by their paths.
    private func files(for browser: Browser, id: String) throws -> [String: String] {
        let program = "checkem-browser"
        guard let host = Paths.ownProgram(program) else {
            throw Failure(.helperMissing, ["program": program])
        }
        var files = [
            browser.hostManifest: try JSON.encode(HostManifest(for: browser, host: host, chromiumID: id))
        ]
        if browser.family == .chromium {
            files[browser.externalExtension(id: id)] = try JSON.encode([
                "external_crx": folder + "/checkem.crx", "external_version": Product.version,
            ])
        }
        return files
    }

    private static func numbers(in version: String) -> [Int] {
        version.split(separator: ".").compactMap { Int($0) }
    }

    private func contents(of path: String) throws -> [UInt8]? {
        try Files.readIfPresent(path, limit: Self.mostBytes)
    }
}

extension BrowserSetup.State {
    package var explanation: Message {
        switch self {
        case .ready: "Alt+Shift+O fills a code, once the browser has been started anew."
        case .notSetUp: "It is not set up."
        case .needsRoot: "It takes the extension only from an administrator."
        case .needsLoading(let folder):
            Message(
                "It installs only from its store. On its page of extensions, turn on Developer Mode, choose Load Unpacked, and open {folder}.",
                ["folder": Paths.abbreviated(folder)])
        case .needsSignature:
            "It takes only extensions that Mozilla has signed, which this one is not yet. Use the picker there."
        case .confined: "It is confined, and cannot reach other programs. Use the picker there."
        }
    }
}
