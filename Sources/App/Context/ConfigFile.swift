import Config
import Platform
import Support

/// gets.toml on disk.
package struct ConfigFile: Sendable {
    package let path: String
    private let lock: String

    package init(path: String = Paths.config + "/gets.toml", stateFolder: String = Paths.state) {
        self.path = path
        lock = stateFolder + "/config.lock"
    }

    /// A missing file means the defaults. A failure gives the file, the line and the cause.
    package func load() throws(Failure) -> Config {
        try Files.readIfPresent(path, limit: Limits.configBytes).map(parse) ?? Config()
    }

    /// What to go by when `load` fails and no good version is at hand: the defaults, except that a line which
    /// hides codes still counts. A mistake elsewhere in the file must not put codes on a shared screen.
    package func fallback() -> Config {
        // Whoever called `load` has reported a file that cannot be read.
        let text = (try? TextFile(Files.read(path, limit: Limits.configBytes)))?.text ?? ""
        let settings = text.split(separator: "\n").map { line in
            line.prefix { $0 != "#" }.filter { !$0.isWhitespace && !"\"'".contains($0) }
        }
        var config = Config()
        config.privacy.hidesCodes = settings.contains { $0.firstRange(of: "hide-codes=true") != nil }
        config.notify.showCode = !settings.contains { $0.firstRange(of: "show-code=false") != nil }
        return config
    }

    package func parse(_ bytes: [UInt8]) throws(Failure) -> Config {
        let file = try TextFile(bytes)
        do throws(ConfigError) {
            var config = try Config(toml: file.text)
            config.encodingWarning = file.warning.map { "\(name): \($0)" }
            return config
        } catch {
            throw error.failure(in: name)
        }
    }

    /// Applies all the edits or none, keeping comments, layout, line ends, permissions and a symlink.
    /// `edits` is given the file as it is under the lock, so that quick changes never undo each other.
    @discardableResult
    package func apply(_ edits: (Config) throws -> [ConfigEdit]) throws -> Config {
        try Files.withLock(lock) {
            let old = try Files.readIfPresent(path, limit: Limits.configBytes) ?? Array(Config.template.utf8)
            let config = try parse(old)
            if let warning = config.encodingWarning {
                throw Failure(warning, hint: "save it as UTF-8 first; it has not been changed")
            }
            var text = try TextFile(old).text
            for edit in try edits(config) {
                do throws(ConfigError) { text = try edit.applied(to: text) } catch {
                    throw error.failure(in: name)
                }
            }
            let new = Self.encode(text, like: old)
            let edited = try parse(new)
            try Files.makeDirectory(Files.directory(of: path))
            try Files.writeAtomically(new, to: path, mode: Files.mode(of: path) ?? 0o644)
            return edited
        }
    }

    private var name: String { Paths.abbreviated(path) }

    private static func encode(_ text: String, like original: [UInt8]) -> [UInt8] {
        let mark = Array("\u{FEFF}".utf8)
        let lineEnd = original.contains(UInt8(ascii: "\r")) ? "\r\n" : "\n"
        return (original.starts(with: mark) ? mark : [])
            + Array(text.utf8).replacing("\n".utf8, with: lineEnd.utf8)
    }
}
