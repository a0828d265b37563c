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

/// A laptop and a desk machine that back up into one folder and follow one phone, through the real workflows.
private struct History {
    /// The names of the files that have been in the folder.
    private(set) var seen: Set<String> = []
    private var random: SeededRandom
    private let laptop: MemoryKeyring
    private let desk: MemoryKeyring
    private let shared: Scratch
    private let phoneKey: AegisKey
    private var phone: [Account] = []
    private var trueTime = 1_800_000_000
    private var clockError = 0
    private var keys: [Set<String>: AegisKey] = [:]

    // What a keyring held whenever a backup was made. None of it is read from a backup.
    private var everBackedUp: Set<Account> = []
    private var lastInUse: [Account] = []
    private var lastRemoved: [Account] = []
    private var hadLock = false
    private var pictures: Set<IconHash> = []
    private var catches: Set<Catch> = []

    private var folder: String { shared["backups"] }
    private var phoneFolder: String { shared["phone"] }

    init(seed: Int) throws {
        random = SeededRandom(seed: seed)
        laptop = try MemoryKeyring()
        desk = try MemoryKeyring()
        shared = try Scratch()
        phoneKey = try AegisKey(password: password)
        try changePhone(0)
        for machine in [laptop, desk] {
            try machine.context.configFile.update { $0.backupsKept = 2 }
            try firstRun(on: machine)
            try noteBackups(of: machine)
        }
    }

    mutating func step(_ number: Int) throws {
        let machine = random.chance(oneIn: 4) ? desk : laptop
        trueTime += random.int(1...random.pick([60, 5 * 86400]))
        machine.now = trueTime + clockError
        if try machine.vault.lock.takesPassword() { try machine.vault.lock.open(password: password) }
        machine.writesUntilKill = random.chance(oneIn: 6) ? random.int(0...3) : nil
        do { try act(number, on: machine) } catch  where machine.writesUntilKill == 0 {}
        machine.writesUntilKill = nil
        if try machine.vault.lock.state() == .closed { try machine.vault.lock.open(password: password) }
        try noteBackups(of: machine)
        guard !random.chance(oneIn: 4) else { return }
        // These fail after a loss, until the user has recovered or set them up again.
        _ = BackgroundJob.follow.run(in: machine.context)
        _ = BackgroundJob.backup.run(in: machine.context)
        try noteBackups(of: machine)
    }

    private func firstRun(on machine: MemoryKeyring) throws {
        let following = Following(machine.context)
        _ = try following.start(following.preview(folder: phoneFolder, password: password))
        _ = try AutomaticBackup(machine.context).turnOn(folder: folder, password: password)
    }

    private mutating func act(_ number: Int, on machine: MemoryKeyring) throws {
        let vault = machine.vault
        let accounts = try vault.accounts().value
        var edit = AccountEdit()
        guard !accounts.isEmpty, !random.chance(oneIn: 8) else {
            _ = try vault.add(
                [newAccount("Own \(number)", scheme: random.pick([.totp, .hotp]))], now: machine.now)
            return
        }
        let account = random.pick(accounts)
        switch random.int(0...22) {
        case 0...2: edit.note = "note \(number)."
        case 3: edit.key = .link(try newAccount("", scheme: account.credential.scheme))
        case 4: edit.icon = .set(try IconPicture(Array("<svg id='\(number)'/>".utf8)))
        case 5...6: try machine.context.remove(account)
        case 7: try vault.accounts(.removed).value.randomElement(using: &random).map(machine.context.restore)
        case 8: try machine.context.purge([.account(account.info, .current)]) { _ in }
        case 9:
            try vault.addCatches(
                [Catch(time: machine.now, code: "555555", kind: "sexts", of: account)], now: machine.now)
        case 10...12:
            for counted in accounts where counted.credential.scheme == .hotp {
                _ = try vault.spendCode(of: counted)
            }
        case 13...16:
            try changePhone(number)
            _ = BackgroundJob.follow.run(in: machine.context)
        case 17: clockError = clockError == 0 ? random.int(-20...20) * 31_557_600 : 0
        case 18:
            if try vault.lock.state() == .off, random.chance(oneIn: 3) {
                try vault.lock.turnOn(password: password)
            }
        default: try lose(on: machine)
        }
        if edit != AccountEdit() { try machine.context.edit(account, edit) }
    }

    private mutating func lose(on machine: MemoryKeyring) throws {
        let accountItems = machine.stored.filter { "\($1.type)".lowercased().contains("account") }.keys
            .sorted()
        switch random.int(0...3) {
        case 0: machine.stored = [:]
        case 1: machine.stored[random.pick(accountItems)] = nil
        case 2: try FileManager.default.removeItem(atPath: machine.folder["state"])
        default: loseHome(of: machine)
        }
        if random.chance(oneIn: 2) { try firstRun(on: machine) }
        try noteBackups(of: machine)
        if !random.chance(oneIn: 3) {
            _ = try Recovery(from: folder, in: machine.context).run(password: password)
        }
    }

    private func loseHome(of machine: MemoryKeyring) {
        machine.stored = [:]
        for part in ["state", "config", "data"] {
            try? FileManager.default.removeItem(atPath: machine.folder[part])
        }
    }

    private mutating func changePhone(_ number: Int) throws {
        let index = phone.indices.randomElement(using: &random)
        switch (random.int(0...4), index) {
        case (0, let index?): phone[index].details.note = "phone's note \(number)."
        case (1, let index?): phone[index].credential = try newAccount("", scheme: .totp).credential
        case (2, let index?) where phone.count > 1: phone.remove(at: index)
        default:
            phone.append(try newAccount("Phone \(number)", scheme: .totp))
            phone[phone.count - 1].details.uuid = "uuid \(number)"
        }
        var vault = BackupContents()
        vault.accounts = phone
        let stamp = LocalCalendar { _ in 0 }.format(trueTime, "%Y%m%d-%H%M%S")
        try writeFile("\(phoneFolder)/aegis-backup-\(stamp).json", phoneKey.seal(vault))
    }

    private mutating func newAccount(_ issuer: String, scheme: Scheme) throws -> Account {
        let credential = try Credential(
            key: Secret(random.bytes(20)), scheme: scheme, algorithm: random.pick(Algorithm.allCases))
        return Account(credential: credential, issuer: issuer, name: "ada")
    }

    private mutating func noteBackups(of machine: MemoryKeyring) throws {
        let names = Set(Files.entries(of: folder))
        guard !names.isSubset(of: seen) else { return }
        seen.formUnion(names)
        let inUse = try machine.vault.accounts().value
        let removed = try machine.vault.accounts(.removed).value
        if machine === laptop {
            lastInUse = inUse
            // A kill can leave an account both in use and among the removed.
            lastRemoved = removed.filter { !inUse.map(\.credential).contains($0.credential) }
            hadLock = try machine.vault.lock.state() != .off
        }
        everBackedUp.formUnion(inUse + removed)
        pictures.formUnion(machine.context.pictures.pictures(of: inUse + removed).keys)
        catches.formUnion(try machine.vault.collection().value.catches)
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
            try #require(old.typedTexts.isSubset(of: holders.flatMap(\.typedTexts)))
        }
        try #require(pictures.isSubset(of: backups.flatMap(\.pictures.keys)))
        try #require(catches.isSubset(of: backups.flatMap(\.catches)))
    }

    /// The laptop dies just after a backup. The new one may go through the first run before it recovers.
    mutating func checkRecovery() throws {
        if try laptop.vault.lock.takesPassword() { try laptop.vault.lock.open(password: password) }
        try firstRun(on: laptop)
        try noteBackups(of: laptop)
        let (inUseBefore, removedBefore, hadLock) = (lastInUse, lastRemoved, hadLock)
        loseHome(of: laptop)
        if random.chance(oneIn: 2) { try firstRun(on: laptop) }
        #expect(try Recovery(from: folder, in: laptop.context).run(password: password).failures == [])

        let inUse = try laptop.vault.accounts().value
        let all = try inUse + laptop.vault.accounts(.removed).value
        let isOwn = { (account: Account) in account.issuer.hasPrefix("Own") }
        #expect(Set(everBackedUp.map(\.credential)).subtracting(all.map(\.credential)) == [])
        #expect(Set(all.map(\.credential)).count == all.count)
        #expect(Set(inUseBefore.filter(isOwn).map(\.credential)).subtracting(inUse.map(\.credential)) == [])
        #expect(
            Set(removedBefore.filter(isOwn).map(\.credential)).intersection(inUse.map(\.credential)) == [])
        #expect(Set(inUseBefore.flatMap(\.details.note.lines)).subtracting(all.flatMap(\.typedTexts)) == [])
        for account in all {
            let counters = everBackedUp.filter { $0.credential == account.credential }.map(\.counter)
            #expect(account.counter == counters.max() ?? 0)
            let isPictured = account.details.icon.map(pictures.contains) == true
            #expect(laptop.context.pictures.has(.own, of: account) == isPictured)
        }
        #expect(try Set(laptop.vault.collection().value.catches) == catches)
        if hadLock { #expect(try laptop.vault.lock.state() == .open) }

        let before = laptop.stored
        #expect(try Recovery(from: folder, in: laptop.context).run(password: password).failures == [])
        #expect(laptop.stored == before)
    }
}

extension Account {
    /// Each line of its notes, present or earlier. In these histories every line is typed once.
    fileprivate var typedTexts: Set<String> {
        Set(([details.note] + details.history.earlierNotes).flatMap(\.lines))
    }
}

extension String {
    fileprivate var lines: [String] { split(separator: "\n").map(String.init) }
}
