import Accounts
import Config
import Context
import Icons
import Support
import TestSupport
import Testing

private let good = """
    [gets]
    mine = false
    pi = false
    [[custom]]
    name = "mine"
    codes = ["140389"]
    [notify]
    mute = ["Bank"]
    [privacy]
    hide_codes = false
    [backup]
    folder = "/backups"
    """

extension MemoryKeyring {
    fileprivate func read(_ text: String) throws -> ConfigFile.Loaded {
        try folder.write("config/gets.toml", text)
        let loaded = context.configFile.read()
        context.configFile.rememberGoodTables()
        return loaded
    }
}

@Test(
    "A mistake costs only its table, which keeps its last good values",
    arguments: [
        ("pi = false", "pie = false", Table.gets), ("pi = false", "pi = nope", .gets),
        ("[gets]", "[gets", .gets), ("[gets]", "[gest]", .gets),
        (#"["Bank"]"#, #"["Bank""#, .notify), (#"["Bank"]"#, "['''Bank]", .notify), ("140389", "14", .custom),
        ("/backups", "backups", .backup),
    ])
func oneTable(right: String, wrong: String, table: Table) throws {
    let keyring = try MemoryKeyring()
    var expected = try keyring.read(good).config.document
    expected["horizon"] = .table(["days": .integer(9)])
    let loaded = try keyring.read(good.replacing(right, with: wrong) + "\n[horizon]\ndays = 9")
    #expect(loaded.unread == [table])
    #expect(loaded.fault != nil)
    #expect(loaded.config.document == expected)
}

@Test(
    "Where [privacy] cannot be read, codes are hidden",
    arguments: [
        "[privacy]\nhide-codes = yes", "[privcy]\nsearch = true", "[privacy\n", "[gets]\nhide_codes = true",
        "privacy = { hide-codes = }", "\u{0}",
    ])
func unreadPrivacy(text: String) throws {
    let keyring = try MemoryKeyring()
    #expect(try !keyring.read(good).config.privacy.hidesCodes)
    #expect(try keyring.read(text).config.privacy.hidesCodes)
}

@Test("Without last good values, the other tables are read and nothing private is shown")
func neverGood() throws {
    let loaded = try MemoryKeyring().read(
        "oops\nprivacy.hide_codes = true\n[notify]\nsond = 1\n[backup]\nfolder = '/b'")
    #expect(loaded.config.privacy.hidesCodes)
    #expect(!loaded.config.notify.showCode)
    #expect(loaded.config.backupFolder == "/b")
}

@Test("A table can be edited beside a broken one, but not a broken one itself")
func editingBesideAMistake() throws {
    let keyring = try MemoryKeyring()
    _ = try keyring.read("[gets]\npi = \n[backup]\nkeep = 3\n")
    try keyring.context.configFile.update { $0.backupFolder = "/b" }
    #expect(throws: Failure.self) { try keyring.context.configFile.update { $0.switches["e"] = false } }
    #expect(
        try keyring.folder.read("config/gets.toml") == "[gets]\npi = \n[backup]\nkeep = 3\nfolder = \"/b\"\n")
}

@Test(
    "A limit is offered for more than ten popups a day, until one is chosen",
    arguments: [(true, 5), (false, 0)])
func limitOffer(isAccepted: Bool, best: Int) throws {
    let accounts = try (0..<11).map { try Account(uri: uri("Site \($0)")) }
    let keyring = try MemoryKeyring()
    let file = keyring.context.configFile
    #expect(file.read().limitOffer(for: accounts.map(\.info).dropLast()) == nil)
    #expect(file.read().limitOffer(for: accounts.map(\.info)) != nil)
    #expect(
        try file.update { PopupLimitOffer.answer(accepting: isAccepted, in: &$0) }.notify.dailyBest == best)
    #expect(withExtendedLifetime(keyring) { file.read().limitOffer(for: accounts.map(\.info)) } == nil)
}
