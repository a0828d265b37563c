import Accounts
import BackupPolicy
import Backups
import Crypto
import Formats
import Foundation
import Gets
import Icons
import Names
import OpenVault
import Platform
import Support
import TestSupport
import Testing
import Vault

/// `make soak` raises this to 1,000.
private let histories = environment("CHECKEM_SIMULATED_YEARS").flatMap(Int.init) ?? 4
private let password = "correct horse"

@Test(
    "Whatever happens, all that was ever in a backup stays in one, and recovering brings back the latest",
    arguments: 0..<histories)
func simulatedHistory(seed: Int) throws {
    var history = try History(seed: seed)
    for step in 1...80 {
        try history.step(step)
        if step % 20 == 0 { try history.checkFolder() }
    }
    try history.checkRecovery()
    #expect(history.seen.count > 20)
}

private struct History {
    /// The names of the files that have been in the folder.
    private(set) var seen: Set<String> = []
    private var random: SeededRandom
    private let keyring: MemoryKeyring
    private let phoneKey: AegisKey
    private var phone: [Account] = []
    private var trueTime = 1_800_000_000
    private var clockError = 0
    private var keys: [Set<String>: AegisKey] = [:]

    // What the keyring held whenever a backup was made. None of it is read from a backup.
    private var everBackedUp: Set<Account> = []
    private var latest: [Credential: Account] = [:]
    private var lastInUse: [Account] = []
    private var pictures: Set<IconHash> = []
    private var catches: Set<Catch> = []

    private var folder: String { keyring.folder["backups"] }
    private var phoneFolder: String { keyring.folder["phone"] }

    init(seed: Int) throws {
        random = SeededRandom(seed: seed)
        keyring = try MemoryKeyring()
        phoneKey = try AegisKey(password: password)
        try keyring.context.configFile.update { $0.backupsKept = 2 }
        try changePhone(0)
        try Following(keyring.context).start(folder: phoneFolder, password: password)
        _ = try AutomaticBackup(keyring.context).turnOn(folder: folder, password: password)
    }

    mutating func step(_ number: Int) throws {
        trueTime += random.int(1...random.pick([60, 5 * 86400]))
        keyring.now = trueTime + clockError
        keyring.writesUntilKill = random.chance(oneIn: 6) ? random.int(0...3) : nil
        do { try act(number) } catch  where keyring.writesUntilKill == 0 {}
        keyring.writesUntilKill = nil
        try noteBackups()
        guard !random.chance(oneIn: 4) else { return }
        // These fail after a loss, until the user has recovered or set them up again.
        _ = BackgroundJob.follow.run(in: keyring.context)
        _ = BackgroundJob.backup.run(in: keyring.context)
        try noteBackups()
    }

    private mutating func act(_ number: Int) throws {
        let vault = keyring.vault
        let accounts = try vault.accounts().value
        var edit = AccountEdit()
        guard !accounts.isEmpty, !random.chance(oneIn: 8) else {
            _ = try vault.add([newAccount(number, scheme: random.pick([.totp, .hotp]))], now: keyring.now)
            return
        }
        let account = random.pick(accounts)
        switch random.int(0...19) {
        case 0...2: edit.note = "note \(number)."
        case 3: edit.key = .link(try newAccount(number, scheme: account.credential.scheme))
        case 4:
            let picture = try IconPicture(Array("<svg id='\(number)'/>".utf8))
            edit.icon = .set(picture)
        case 5: try keyring.context.remove(account)
        case 6: try keyring.context.purge([.account(account.info, .current)]) { _ in }
        case 7:
            try vault.addCatches(
                [Catch(time: keyring.now, code: "555555", kind: "sexts", of: account)], now: keyring.now)
        case 8...11:
            for counted in accounts where counted.credential.scheme == .hotp {
                _ = try vault.spendCode(of: counted)
            }
        case 12...15:
            try changePhone(number)
            _ = BackgroundJob.follow.run(in: keyring.context)
        case 16: clockError = clockError == 0 ? random.int(-20...20) * 31_557_600 : 0
        default: try lose()
        }
        if edit != AccountEdit() { try keyring.context.edit(account, edit) }
    }

    private mutating func lose() throws {
        switch random.int(0...3) {
        case 0: keyring.stored = [:]
        case 1: keyring.stored[random.pick(keyring.stored.keys.sorted())] = nil
        case 2: try FileManager.default.removeItem(atPath: keyring.folder["state"])
        default: loseHome()
        }
        if random.chance(oneIn: 3) || seen.isEmpty {
            _ = try AutomaticBackup(keyring.context).turnOn(folder: folder, password: password)
        } else {
            _ = try Recovery(from: folder, in: keyring.context).run(password: password)
        }
    }

    private func loseHome() {
        keyring.stored = [:]
        for part in ["state", "config", "data"] {
            try? FileManager.default.removeItem(atPath: keyring.folder[part])
        }
    }

    private mutating func changePhone(_ number: Int) throws {
        let index = phone.indices.randomElement(using: &random)
        switch (random.int(0...4), index) {
        case (0, let index?): phone[index].details.note = "phone's note \(number)."
        case (1, let index?): phone[index].credential = try newAccount(number, scheme: .totp).credential
        case (2, let index?) where phone.count > 1: phone.remove(at: index)
        default:
            phone.append(try newAccount(number, scheme: .totp))
            phone[phone.count - 1].details.uuid = "uuid \(number)"
        }
        var vault = BackupContents()
        vault.accounts = phone
        let stamp = LocalCalendar { _ in 0 }.format(trueTime, "%Y%m%d-%H%M%S")
        try writeFile("\(phoneFolder)/aegis-backup-\(stamp).json", phoneKey.seal(vault))
    }

    private mutating func newAccount(_ number: Int, scheme: Scheme) throws -> Account {
        let credential = try Credential(
            key: Secret(random.bytes(20)), scheme: scheme, algorithm: random.pick(Algorithm.allCases))
        return Account(credential: credential, issuer: "Site \(number)", name: "ada")
    }

    private mutating func noteBackups() throws {
        let names = Set(Files.entries(of: folder))
        guard !names.isSubset(of: seen) else { return }
        seen.formUnion(names)
        lastInUse = try keyring.vault.accounts().value
        let all = try lastInUse + keyring.vault.accounts(.removed).value
        everBackedUp.formUnion(all)
        for account in all.reversed() { latest[account.credential] = account }
        pictures.formUnion(keyring.context.pictures.pictures(of: all).keys)
        catches.formUnion(try keyring.vault.collection().value.catches)
    }

    mutating func checkFolder() throws {
        let backups = try Files.entries(of: folder).map { name in
            let sealed = try SealedVault(file: Files.read("\(folder)/\(name)", limit: 1 << 20))
            let key = try keys[sealed.slotIDs] ?? AegisKey(of: sealed, password: password)
            keys[sealed.slotIDs] = key
            return try #require(try key.open(sealed))
        }
        let kept = Dictionary(grouping: backups.flatMap { $0.accounts + $0.removed }, by: \.credential)
        for old in everBackedUp {
            let holders = kept[old.credential, default: []]
            try #require(holders.contains { $0.counter >= old.counter })
            try #require(
                old.details.note.isEmpty || holders.contains { $0.details.note.contains(old.details.note) })
        }
        try #require(pictures.isSubset(of: backups.flatMap(\.pictures.keys)))
        try #require(catches.isSubset(of: backups.flatMap(\.catches)))
    }

    func checkRecovery() throws {
        loseHome()
        #expect(try Recovery(from: folder, in: keyring.context).run(password: password).failures == [])
        let inUse = try keyring.vault.accounts().value
        let all = try inUse + keyring.vault.accounts(.removed).value
        #expect(Array(inUse.map(\.id).prefix(lastInUse.count)) == lastInUse.map(\.id))
        #expect(Set(all.map(\.credential)) == Set(latest.keys))
        for account in all {
            #expect(account.details.note == latest[account.credential]?.details.note)
            #expect(account.details.icon == latest[account.credential]?.details.icon)
            #expect(
                account.details.icon.map {
                    pictures.contains($0) == keyring.context.pictures.has(.own, of: account)
                } ?? true
            )
            #expect(
                account.counter
                    == everBackedUp.filter { $0.credential == account.credential }.map(\.counter).max())
        }
        #expect(try Set(keyring.vault.collection().value.catches) == catches)
    }
}
