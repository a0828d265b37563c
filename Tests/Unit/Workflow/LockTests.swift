import Access
import Accounts
import Backups
import Config
import Context
import Forecast
import GetSearch
import Gets
import Icons
import Keyring
import OpenVault
import Platform
import Support
import TestSupport
import Testing
import Vault

private let password = "correct hörse"

extension MemoryKeyring {
    fileprivate static func filled() throws -> MemoryKeyring {
        try MemoryKeyring(
            current: [
                ("a", uri("Bank") + "&checkem-note=4711"), ("b", hotp(counter: 1)), ("b", uri("Copy")),
            ],
            removed: [("c", uri("Old"))])
    }

    fileprivate static func locked() throws -> MemoryKeyring {
        let keyring = try filled()
        try keyring.vault.lock.turnOn(password: password)
        return keyring
    }

    fileprivate var everything: [String] {
        get throws { try (vault.accounts().value + vault.accounts(.removed).value).map(\.storedURI).sorted() }
    }

    fileprivate var isAllSealed: Bool { !stored.values.contains { $0.value.contains("otpauth") } }
}

@Test("The lock seals every item, and turning it off gives each back as it was")
func sealing() throws {
    let keyring = try MemoryKeyring.filled()
    let items = Set(keyring.stored.values.map { "\($0.type) \($0.value)" })
    let listing = try keyring.listing()
    let accounts = try keyring.everything
    try keyring.vault.lock.turnOn(password: password)
    #expect(keyring.isAllSealed)
    #expect(try keyring.everything == accounts)

    try keyring.vault.lock.close()
    #expect(throws: KeyringUnavailable.closed) { try keyring.vault.accounts() }
    #expect(throws: Failure(.wrongPassword)) { try keyring.context.unlock(password: "wrong") }
    try keyring.context.unlock(password: "correct ho\u{308}rse")
    #expect(try keyring.vault.accounts().lost == 0)

    try keyring.vault.lock.turnOff(password: password)
    #expect(
        Set(keyring.stored.values.filter { $0.type != .retiredLock }.map { "\($0.type) \($0.value)" })
            == items)
    #expect(try keyring.listing() == listing)
}

@Test(
    "A kill at any write loses nothing, and the next opening finishes the job",
    arguments: ["on", "off", "password"])
func killedAtEachWrite(step: String) throws {
    for writes in 0... {
        let keyring = try step == "on" ? MemoryKeyring.filled() : .locked()
        let accounts = try keyring.everything
        keyring.writesUntilKill = writes
        switch step {
        case "on": try? keyring.vault.lock.turnOn(password: password)
        case "off": try? keyring.vault.lock.turnOff(password: password)
        default: try? keyring.vault.lock.changePassword(from: password, to: "new")
        }
        let wasKilled = keyring.writesUntilKill == 0
        keyring.writesUntilKill = nil
        if try keyring.vault.lock.state() == .open { #expect(try keyring.everything == accounts) }
        if try keyring.vault.lock.state() != .off {
            try keyring.vault.lock.close()
            #expect(["new", password].contains { (try? keyring.context.unlock(password: $0)) != nil })
            #expect(keyring.isAllSealed)
            #expect(keyring.stored.count == 5)
        }
        #expect(try keyring.everything == accounts)
        if !wasKilled { break }
    }
}

@Test("Every change works under the lock, also on items that are not sealed yet")
func changesUnderLock() throws {
    let keyring = try MemoryKeyring.locked()
    try keyring.create(.account, id: "late", value: uri("Late"))
    try keyring.context.restore(keyring.context.remove(keyring.account("Late")))
    try keyring.context.remove(keyring.account("Copy"))
    #expect(try keyring.vault.spendCode(of: keyring.account("Door")) == "287082")
    #expect(try keyring.vault.spendCode(of: keyring.account("Door")) == "359152")
    #expect(try keyring.listing() == ["a Bank", "b Door", "late Late"])
    #expect(keyring.isAllSealed)
}

@Test("A sealed value opens only in its own item", arguments: ["id", "type"])
func binding(changed: String) throws {
    let keyring = try MemoryKeyring.locked()
    let number = try #require(keyring.stored.first { $1.id == "c" }?.key)
    if changed == "id" {
        keyring.stored[number]?.id = "z"
    } else {
        keyring.stored[number]?.type = .sealedAccount
    }
    #expect(try keyring.vault.accounts(changed == "id" ? .removed : .current).faults.count == 1)
}

@Test("The password counts for a minute, and the lock stays open for as long as the config says")
func lockTimes() throws {
    let keyring = try MemoryKeyring.locked()
    let bank = try keyring.account("Bank").info
    func take(offset: Int) throws {
        var request = CodeRequest(copies: false)
        request.offset = offset
        try keyring.context.takeCode(of: bank, from: keyring.context.open(), request) { _ in }
    }
    keyring.now += 59
    try take(offset: 2)
    keyring.now += 1
    try take(offset: 1)
    let gated: [() throws -> Void] = [
        { try take(offset: 2) }, { try keyring.context.purge([.account(bank, .current)]) { _ in } },
        { _ = try AutomaticBackup(keyring.context).turnOn(folder: keyring.folder["backups"], password: "x") },
    ]
    for step in gated { #expect(throws: Question.freshPassword, performing: step) }
    keyring.now += 12 * 3600 - 61
    #expect(try keyring.vault.lock.state() == .open)
    keyring.now += 1
    #expect(try keyring.vault.lock.state() == .closed)
}

@Test("Without a living watcher the lock is closed")
func unwatched() throws {
    let keyring = try MemoryKeyring.locked()
    keyring.watcher = nil
    #expect(try keyring.vault.lock.state() == .closed)
}

@Test("gets.toml shortens the lock's time, and only the password lengthens it")
func sealedTime() throws {
    let keyring = try MemoryKeyring.locked()
    func isOpenAfter(_ seconds: Int, config: String) throws -> Bool {
        try keyring.folder.write("config/gets.toml", config)
        try keyring.context.unlock(password: password)
        keyring.now += seconds
        return try keyring.vault.lock.state() == .open
    }
    #expect(try !isOpenAfter(300, config: "lock.after = '5m'"))
    #expect(keyring.warnings == [])
    #expect(try !isOpenAfter(300, config: "lock.after = 'off'"))
    #expect(keyring.warnings.map(\.code) == [.lockNotLoosened])
    #expect(try isOpenAfter(60, config: "lock.after = 'off'"))
    #expect(throws: Question.freshPassword) { try keyring.context.setLockTime(0) }
    try keyring.context.unlock(password: password)
    try keyring.context.setLockTime(0)
    #expect(try isOpenAfter(1_000_000, config: "lock.after = 'off'"))
}

@Test("With the lock on, backups go where the password has sent them, and under no unsealed key")
func sealedBackups() throws {
    let keyring = try MemoryKeyring.filled()
    let backups = AutomaticBackup(keyring.context)
    _ = try backups.turnOn(folder: keyring.folder["first"], password: "for backups")
    let plainKey = try #require(keyring.stored.values.first { $0.type == .backupKey })
    try keyring.vault.lock.turnOn(password: password)
    try Files.makeDirectory(keyring.folder["other"])
    try keyring.folder.write("config/gets.toml", "backup.folder = '\(keyring.folder["other"])'")
    #expect(#expect(throws: Failure.self) { try backups.run() }?.code == .backupsRedirected)
    #expect(Files.entries(of: keyring.folder["other"]) == [])

    try keyring.folder.write("config/gets.toml", "")
    try keyring.context.backupStatus.setup.remove()
    try keyring.context.unlock(password: password)
    #expect(keyring.context.backupStatus.folder == keyring.folder["first"])

    try backups.turnOff()
    try keyring.create(plainKey.type, id: plainKey.id, value: plainKey.value)
    try keyring.context.unlock(password: password)
    #expect(keyring.warnings.map(\.code) == [.backupsResumed, .plainKeyDropped])
    #expect(try !keyring.vault.hasKey(.backupKey))
}

@Test("Nothing is sealed by a key that a crash has kept out of the keyring")
func emptyLockItem() throws {
    let keyring = try MemoryKeyring()
    keyring.leavesEmptyItem = true
    keyring.writesUntilKill = 0
    try? keyring.vault.lock.turnOn(password: password)
    keyring.writesUntilKill = nil
    _ = try keyring.vault.add([Account(uri: uri("New"))], now: 0)
    try keyring.vault.lock.close()
    #expect(try keyring.vault.accounts().value.map(\.issuer) == ["New"])
}

@Test("What a killed pass has left is told until the next one is through")
func remainder() throws {
    let keyring = try MemoryKeyring.filled()
    keyring.writesUntilKill = 3
    try? keyring.vault.lock.turnOn(password: password)
    keyring.writesUntilKill = nil
    try keyring.vault.lock.close()
    #expect(try keyring.context.lockRemainder() == Failure(.notSealedYet, ["count": 4]))
    try keyring.context.unlock(password: password)
    #expect(try keyring.context.lockRemainder() == nil)
}

@Test("A stranger's password, set after starting over, opens none of the owner's accounts")
func strangersLock() throws {
    let keyring = try MemoryKeyring.locked()
    let accounts = try keyring.everything
    try keyring.vault.lock.close()
    try keyring.vault.lock.startOver()
    try keyring.vault.lock.turnOn(password: "a stranger's")
    try keyring.context.unlock(password: password)
    #expect(try keyring.everything == accounts)
    try keyring.context.unlock(password: "a stranger's")
    #expect(try keyring.everything == [])
}

@Test("A recovery key outlasts a new password, and one that is replaced opens nothing")
func recoveryKey() throws {
    let keyring = try MemoryKeyring.locked()
    let accounts = try keyring.everything
    let first = try keyring.context.makeRecoveryKey(for: .elsewhere, password: nil).key
    try keyring.vault.lock.changePassword(from: password, to: "new")
    try keyring.vault.lock.close()
    try keyring.context.unlock(
        password: first.lowercased().replacing("-", with: " ").replacing("o", with: "0"))
    #expect(try keyring.everything == accounts)

    #expect(throws: Failure(.passwordNeeded)) {
        try keyring.context.makeRecoveryKey(for: .elsewhere, password: first)
    }
    let second = try keyring.context.makeRecoveryKey(for: .elsewhere, password: "new").key
    #expect(throws: Failure(.wrongPassword)) { try keyring.context.unlock(password: first) }
    try keyring.context.unlock(password: second)
}

@Test(
    "Each way back ends with accounts, backups and following at work", arguments: ["key", "backups", "phone"])
func waysBack(way: String) throws {
    let phone = try MemoryKeyring(current: [("p", uri("Phone"))])
    _ = try AutomaticBackup(phone.context).turnOn(folder: phone.folder["sync"], password: "for the phone")
    let keyring = try MemoryKeyring()
    let context = keyring.context
    try context.protect(password: "forgotten", folder: keyring.folder["backups"], locking: true)
    _ = try Following(context).start(
        Following(context).preview(folder: phone.folder["sync"], password: "for the phone"))
    _ = try Following(context).catchUp()
    let key = try context.makeRecoveryKey(for: .elsewhere, password: nil).key
    try context.lock.close()
    keyring.now += 60

    switch way {
    case "key": try context.resetPassword(recoveryKey: key, to: "new") { _ in }
    case "backups":
        let report = try Recovery(from: nil, in: context).run(
            password: key, newPassword: "new", givesUpLock: true)
        #expect(report.failures == [])
    default: try context.startAgain(password: "new", phonePassword: "for the phone")
    }
    try phone.create(.account, id: "q", value: uri("Later"))
    phone.now += 60
    // Taking the folder out of gets.toml does not stop following.
    try context.configFile.update { $0.followedFolders = [] }
    _ = try AutomaticBackup(phone.context).run()
    try context.lock.close()
    try context.unlock(password: "new")
    _ = try AutomaticBackup(context).run()
    let loaded = try keyring.vault.accounts()
    #expect(loaded.value.map(\.issuer) == ["Phone", "Later"])
    #expect(context.warnings(of: loaded) + context.backupStatus.failures == [])
    #expect(try Verification(password: "new", in: context).accounts == 2)
}

@Test("A lock does not outlast the login, which empties the runtime folder")
func logout() throws {
    let keyring = try MemoryKeyring.locked()
    let path = keyring.context.locations.path(of: .unlockedKeys)
    let ticket = try Files.read(path, limit: 1024)
    try Files.remove(path)
    #expect(try keyring.vault.lock.state() == .closed)
    try Files.save(ticket, to: path)
}

@Test(
    "A damaged or missing lock item points to recovering, which brings everything back",
    arguments: [true, false])
func damagedLock(isMissing: Bool) throws {
    let keyring = try MemoryKeyring.locked()
    let accounts = try keyring.vault.accounts().value.map(\.credential)
    _ = try AutomaticBackup(keyring.context).turnOn(
        folder: keyring.folder["backups"], password: "for backups")
    try keyring.vault.lock.close()
    let (number, item) = try #require(keyring.stored.first { $1.type == .lock })
    keyring.stored[number]?.value = item.value.replacing("\"key\":\"", with: "\"key\":\"A")
    if isMissing { keyring.stored[number] = nil }
    if isMissing {
        #expect(try keyring.vault.accounts().lost == accounts.count)
    } else {
        #expect(throws: Failure(.damagedLock)) { try keyring.vault.accounts() }
    }

    let report = try Recovery(from: nil, in: keyring.context).run(password: "for backups")
    #expect(report.failures == [])
    #expect(try keyring.vault.accounts().value.map(\.credential) == accounts)
    #expect(keyring.isAllSealed)
}

@Test("Recovering into a new keyring brings the lock back if it was on", arguments: [true, false])
func recoveredLock(staysOn: Bool) throws {
    let old = try MemoryKeyring.locked()
    _ = try AutomaticBackup(old.context).turnOn(folder: old.folder["backups"], password: "for backups")
    if !staysOn {
        try old.vault.lock.turnOff(password: password)
        old.now += 60
        _ = try AutomaticBackup(old.context).run()
    }
    let new = try MemoryKeyring()
    new.hasNoPassword = staysOn
    let report = try Recovery(from: old.folder["backups"], in: new.context).run(password: "for backups")
    #expect(report.accounts.count == 3)
    #expect(new.isAllSealed == staysOn)
    try new.vault.lock.close()
    if staysOn { try new.vault.lock.open(password: "for backups") }
    #expect(try new.vault.lock.state() == (staysOn ? .open : .off))
}

@Test("Turning the lock on makes a backup due")
func lockInDigest() throws {
    let keyring = try MemoryKeyring.filled()
    let before = try VaultSummary(of: keyring.context.open(), in: keyring.context).digest
    try keyring.vault.lock.turnOn(password: password)
    #expect(try VaultSummary(of: keyring.context.open(), in: keyring.context).digest != before)
}

@Test("A keyring without a password takes no new key in clear, and its accounts go on working")
func plainKeyring() throws {
    let keyring = try MemoryKeyring.filled()
    keyring.hasNoPassword = true
    let new = [try Account(uri: uri("New"))]
    #expect(throws: Question.turnLockOn) { try keyring.vault.add(new, now: 0) }
    #expect(try keyring.vault.spendCode(of: keyring.account("Door")) == "287082")
    try keyring.vault.lock.turnOn(password: password)
    #expect(try keyring.vault.add(new, now: 0).added.count == 1)
    #expect(throws: Failure.self) { try keyring.vault.lock.turnOff(password: password) }
    #expect(keyring.isAllSealed)
}

@Test("Pictures are sealed on disk, follow a new key, and go with a purge")
func sealedPictures() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("Bank"))])
    let folder = keyring.context.locations.pictures
    var edit = AccountEdit()
    let picture = try IconPicture(Array("<svg>Bank</svg>".utf8))
    edit.icon = .set(picture)
    try keyring.context.edit(keyring.account("a"), edit)
    let name = try #require(Files.entries(of: folder).first)
    #expect(!picture.hash.hex.contains(name))
    #expect(try !readFile("\(folder)/\(name)").contains("Bank"))

    edit = AccountEdit()
    edit.key = .link(try Account(uri: uri("New")))
    let rekeyed = try keyring.context.edit(keyring.account("a"), edit)
    #expect(keyring.context.pictures.read(.own, of: try keyring.account("a")) == picture.bytes)
    try keyring.context.purge([
        .account(rekeyed, .current), .account(keyring.account("Bank", .removed).info, .removed),
    ]) { _ in }
    #expect(Files.entries(of: folder) == [])
}

@Test("The pictures that version 1 left in clear are sealed before the first workflow")
func plainPictures() throws {
    let picture = try IconPicture(Array("<svg>Bank</svg>".utf8))
    let keyring = try MemoryKeyring(current: [("a", uri("Bank") + "&checkem-icon=" + picture.hash.hex)])
    for path in [
        "data/icons/" + picture.hash.hex, "data/icons/purged", "cache/icons/bank.com.png",
        "cache/previews/x.png",
    ] {
        try keyring.folder.write(path, "<svg>Bank</svg>")
    }
    _ = try keyring.context.attempt { _ in }
    let account = try keyring.account("a")
    #expect(keyring.context.pictures.read(.own, of: account) == picture.bytes)
    #expect(keyring.context.pictures.read(.fetched, of: account) == picture.bytes)
    #expect(
        ["data/icons", "cache/icons", "cache/previews"].filter { Files.exists(keyring.folder[$0]) } == [])
}

@Test("A search for a custom kind needs a fresh password, however many codes the kind has")
func customSearch() throws {
    let keyring = try MemoryKeyring.locked()
    try keyring.folder.write("config/gets.toml", "custom = [{ name = 'wide', codes = ['5?????'] }]")
    keyring.now += 60
    let config = keyring.context.config()
    func search(_ name: String) throws {
        var query = GetQuery(kinds: try config.catalogue.kinds(named: name))
        query.count = 1
        _ = try keyring.context.open().comingGets(
            query, under: Rules(config), caught: CaughtCodes([]), pausedUntil: nil,
            using: .foreground(workers: 1, kernel: .chosen())
        ) { _, _ in }
    }
    try search("palindrome")
    #expect(throws: Question.freshPassword) { try search("wide") }
}
