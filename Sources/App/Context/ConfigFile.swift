import Accounts
import Config
import Names
import Platform
import Support

/// gets.toml on disk.
package struct ConfigFile: Sendable {
    /// The config in effect, and what is wrong with its file.
    package struct Loaded: Sendable {
        package let config: Config
        /// The first mistake, with its file and line.
        package let fault: Failure?
        /// The first mistake without the file's name. Nil if the file itself cannot be read.
        package let mistake: ConfigError?
        package let unread: Set<Table>
        /// Nil if there is no file, or it cannot be read.
        package let text: String?

        /// Returns the config, or throws its first mistake.
        package func whole() throws(Failure) -> Config {
            if let fault { throw fault }
            return config
        }

        /// Returns the config, or throws if this table has a mistake. It is for work that must not fall back on older
        /// values.
        package func require(_ table: Table) throws(Failure) -> Config {
            if let fault, unread.contains(table) { throw fault }
            return config
        }

        /// The offer of `daily-best` that these accounts call for, if the answer could be saved.
        package func limitOffer(for accounts: [AccountInfo]) -> PopupLimitOffer? {
            unread.contains(.notify) ? nil : PopupLimitOffer(accounts: accounts, rules: Rules(config))
        }
    }

    private let locations: Locations

    init(_ locations: Locations) { self.locations = locations }

    package var path: String { locations.configFile }

    /// Reads the config. A missing file means the defaults.
    package func read() -> Loaded {
        let text = Result { () throws(Failure) in try readText() }
        let reading = reading(of: try? text.map { $0 ?? "" }.get())
        let fault =
            if case .failure(let failure) = text { failure } else {
                reading.mistakes.first?.failure(in: name)
            }
        return Loaded(
            config: reading.config, fault: fault, mistake: reading.mistakes.first, unread: reading.unread,
            text: try? text.get())
    }

    /// Whether the file still has the text that it had when it was loaded. It parses nothing.
    package func hasText(_ text: String?) -> Bool {
        do { return try readText() == text } catch { return false }
    }

    /// Keeps the tables that can be read, to stand in after a later mistake. Without that record, which a full disk
    /// may cost, a table with a mistake has its defaults.
    package func rememberGoodTables() {
        let good = reading(of: try? readText() ?? "").goodText
        if lastGoodFile.exists || !good.isEmpty { try? lastGoodFile.set(good) }
    }

    /// Saves all of a change or none, keeping comments, layout, line ends, permissions and a symlink.
    /// `change` is given the file as it is under the lock, so that quick changes never undo each other.
    @discardableResult
    package func update(_ change: (inout Config) throws -> Void) throws -> Config {
        try Files.withLock(locations.path(of: .config)) {
            let old = read()
            var new = old.config
            try change(&new)
            let edits = ConfigEdit.all(from: old.config, to: new)
            guard !edits.isEmpty else { return new }
            var text = try readText() ?? Config.template
            for edit in edits {
                _ = try old.require(edit.table)
                do throws(ConfigError) {
                    text = try edit.applied(
                        to: text, readable: ConfigReading(text, lastGood: "").readableText)
                } catch { throw error.failure(in: name) }
            }
            let original = try Files.readIfPresent(path, limit: Limits.configBytes) ?? []
            try Files.save(Self.encode(text, like: original), to: path, mode: Files.mode(of: path) ?? 0o644)
            rememberGoodTables()
            return read().config
        }
    }

    private var lastGoodFile: StateFile<String> { locations.file(.lastGoodConfig) }
    private var name: String { Paths.abbreviated(path) }

    private func reading(of text: String?) -> ConfigReading {
        ConfigReading(text, lastGood: (try? lastGoodFile.read()) ?? "")
    }

    private func readText() throws(Failure) -> String? {
        guard try Files.readIfPresent(path, limit: Limits.configBytes) != nil else { return nil }
        do { return try String(text: Files.readSaved(path, limit: Limits.configBytes)) } catch {
            throw error.at(name)
        }
    }

    private static func encode(_ text: String, like original: [UInt8]) -> [UInt8] {
        let mark = Array("\u{FEFF}".utf8)
        let lineEnd = original.contains(UInt8(ascii: "\r")) ? "\r\n" : "\n"
        return (original.starts(with: mark) ? mark : [])
            + Array(text.utf8).replacing("\n".utf8, with: lineEnd.utf8)
    }
}
