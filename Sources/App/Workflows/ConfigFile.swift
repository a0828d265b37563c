import Config
import Platform
import Support

/// gets.toml on disk.
package struct ConfigFile: Sendable {
    package let path: String

    package init(path: String = Paths.config + "/gets.toml") { self.path = path }

    /// A missing file means the defaults. A failure gives the file, the line and the cause.
    package func load() throws(Failure) -> Config {
        try Files.readIfPresent(path, limit: Limits.configBytes).map(parse) ?? Config()
    }

    package func parse(_ bytes: [UInt8]) throws(Failure) -> Config {
        do { return try Config(toml: TextFile.decode(bytes)) } catch {
            throw error.failure(in: Paths.abbreviated(path))
        }
    }

    /// Applies all the edits or none, keeping comments, layout, line ends, permissions and a symlink.
    @discardableResult
    package func apply(_ edits: [ConfigEdit]) throws -> Config {
        try Files.withLock(Paths.state + "/config.lock") {
            let old = try Files.readIfPresent(path, limit: Limits.configBytes) ?? Array(Config.template.utf8)
            _ = try parse(old)
            var text = TextFile.decode(old)
            for edit in edits {
                do throws(ConfigError) { text = try edit.applied(to: text) } catch {
                    throw error.failure(in: Paths.abbreviated(path))
                }
            }
            let new = Self.encode(text, like: old)
            let config = try parse(new)
            try Files.makeDirectory(Files.directory(of: path))
            try Files.writeAtomically(new, to: path, mode: Files.mode(of: path) ?? 0o644)
            return config
        }
    }

    private static func encode(_ text: String, like original: [UInt8]) -> [UInt8] {
        let mark = Array("\u{FEFF}".utf8)
        let carriageReturn = UInt8(ascii: "\r")
        let lineFeed = UInt8(ascii: "\n")
        let lineEnd = original.contains(carriageReturn) ? [carriageReturn, lineFeed] : [lineFeed]
        return (original.starts(with: mark) ? mark : [])
            + text.utf8.flatMap { $0 == lineFeed ? lineEnd : [$0] }
    }
}
