import Accounts
import Config
import Context
import Keyring
import Platform
import Support
import Terminal
import Vault

extension Loaded {
    /// The value, after a warning for each item that could not be read.
    func reported() -> Value {
        for fault in faults + [lossCheckFault].compactMap(\.self) { Console.warn(fault.message) }
        if lost > 0 { Console.warn(of: Safety.current.loss(of: lost)) }
        return value
    }
}

extension Vault {
    /// The accounts, for commands that are of use without them and must never raise a prompt.
    static func accountsIfOpen() -> [Account]? {
        guard (try? Bus.session()) != nil else { return nil }
        do {
            return try Vault(.silent).accounts().value
        } catch {
            if !(error is KeyringUnavailable) { Console.warn(Failure(error).message) }
            return nil
        }
    }
}

extension Config {
    /// The user's own, after a warning if its text may have been misread.
    static func load() throws(Failure) -> Config {
        let config = try ConfigFile().load()
        config.encodingWarning.map(Console.warn)
        return config
    }

    /// A mistake in gets.toml must never stand between the user and a code.
    static func loadOrDefaults() -> Config {
        do {
            return try load()
        } catch {
            Console.warn("\(error.message); going by the default kinds")
            return ConfigFile().fallback()
        }
    }
}

extension TextFile {
    /// The text, after a warning if it may have been misread.
    func reported(as name: String) -> String {
        if let warning { Console.warn("\(name): \(warning)") }
        return text
    }
}

extension Safety {
    /// A mistake in gets.toml has reports of its own, and must not hide that of a loss.
    static var current: Safety { Safety((try? ConfigFile().load()) ?? Config()) }
}
