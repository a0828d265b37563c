import Arguments
import Config
import Context
import Gets
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

enum Check {
    static let command = Command(
        "check", "validate a config file",
        details:
            "Checks your own gets.toml unless FILE is given; - is standard input. With --json it prints the config as understood.",
        operands: [Operand("FILE", .optional, .file)], options: [.json], examples: ["checkem check"]
    ) { invocation, context in
        let given = invocation.operands.first.map(InputFile.init)
        let config = try given.map(read) ?? context.configFile.read().whole()
        let path = given?.name ?? context.configFile.path
        let accounts = config.notify.hasMutes ? context.vaultIfOpen()?.accounts : nil
        config.warnings(for: accounts).forEach(Console.warn(of:))
        if invocation.has(.json) { return try Console.print(json: config.document) }
        let verdict =
            given != nil || Files.exists(path) ? "is fine" : "does not exist, so the defaults apply"
        let table = Rules(config).table
        try Console.print(
            "\(Paths.abbreviated(path)) \(verdict): \(table.kinds.count.counted("kind")) on, \(table.count.counted("code")) in a million"
        )
        guard let accounts else { return }
        for entry in config.notify.mute {
            let count = accounts.count { Notify.entry(entry, mutes: $0) }
            try Console.print("mute \(entry.quoted) silences \(count.counted("account"))")
        }
        for group in config.notify.muteGroups {
            let count = accounts.count { $0.isIn(group: group) }
            try Console.print("mute-groups \(group.quoted) silences \(count.counted("account"))")
        }
    }

    private static func read(_ file: InputFile) throws(Failure) -> Config {
        let bytes = try file.read(limit: Limits.configBytes)
        let text: String
        do { text = try String(text: bytes) } catch { throw error.at(file.name) }
        do { return try Config(toml: text) } catch { throw error.failure(in: Paths.abbreviated(file.name)) }
    }
}
