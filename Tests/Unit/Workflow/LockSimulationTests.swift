import Accounts
import Backups
import Context
import Keyring
import OpenVault
import Platform
import Support
import TestSupport
import Testing
import Vault

private let histories = 2 * (environment("CHECKEM_SIMULATED_YEARS").flatMap(Int.init) ?? 20)

/// How a keyring, and the sync behind it, differ from the others.
private enum Habit: CaseIterable {
    case none
    /// GNOME Keyring leaves an empty item when it is killed during a store.
    case leavesEmptyItems
    /// oo7 and KWallet make a new item for every edit.
    case rewritesItems
    /// A merge of KeePassXC databases can bring deleted items back.
    case forgetsDeletions
}

/// Two machines whose keyrings are merged item by item, late and in part. The later change to an item wins.
private struct World {
    private var random: SeededRandom
    private let habit: Habit
    private let machines: [MemoryKeyring]
    /// When each machine's copy of an item was last changed or deleted.
    private var stamps: [[Int: Int]] = [[:], [:]]
    private var time = 0
    private var passwords: [String] = []
    private var stored: Set<String> = []
    /// Accounts whose adding was killed.
    private var maybeStored: Set<String> = []
    private(set) var log: [String] = []

    init(seed: Int) throws {
        random = SeededRandom(seed: seed)
        habit = Habit.allCases[seed % Habit.allCases.count]
        machines = [try MemoryKeyring(), try MemoryKeyring()]
        machines[1].made = 1_000_000
        machines[1].listsNewestFirst = true
        for machine in machines { machine.leavesEmptyItem = habit == .leavesEmptyItems }
    }

    mutating func step() throws {
        time += 1
        let index = random.int(0...1)
        guard !random.chance(oneIn: 3) else { return sync(to: index, isWhole: !random.chance(oneIn: 4)) }
        let machine = machines[index]
        let before = machine.stored
        machine.writesUntilKill = random.chance(oneIn: 4) ? random.int(0...6) : nil
        // A refusal, a wrong password and a kill are all part of a history.
        let action = random.pick([
            "add", "add", "edit", "on", "off", "password", "unlock", "unlock", "start over",
        ])
        let outcome = Result { try act(action, on: machine) }
        log.append("\(index): \(action) \(outcome)")
        machine.writesUntilKill = nil
        #expect(try !machine.vault.lock.isDamaged(), "\(log)")
        if case .success(let old?) = outcome { try checkShutOut(old, copy: before, of: machine) }
        stamp(index, since: before)
    }

    /// Returns the old password after a change of it.
    private mutating func act(_ action: String, on machine: MemoryKeyring) throws -> String? {
        let lock = machine.vault.lock
        let known = passwords.isEmpty ? "" : random.pick(Array(passwords.suffix(3)))
        switch action {
        case "add": try add(to: machine)
        case "edit":
            guard let account = try machine.vault.accounts().value.first else { break }
            var edit = AccountEdit()
            edit.isFavourite = !account.details.isFavourite
            try machine.context.edit(account, edit)
        case "on": try lock.turnOn(password: known.isEmpty || random.chance(oneIn: 2) ? newPassword() : known)
        case "off": try lock.turnOff(password: known)
        case "password":
            try lock.check(password: known)
            try lock.changePassword(from: known, to: newPassword())
            return known
        case "unlock": try lock.open(password: known)
        default:
            try lock.close()
            try lock.startOver()
        }
        return nil
    }

    private mutating func newPassword() -> String {
        passwords.append("password \(passwords.count)")
        return passwords[passwords.count - 1]
    }

    @discardableResult
    private mutating func add(to machine: MemoryKeyring) throws -> String {
        let account = try random.account("Site \(time)")
        maybeStored.insert(account.issuer)
        if try machine.vault.add([account], now: 0).added.count == 1 { stored.insert(account.issuer) }
        return account.issuer
    }

    /// The old password, with the old copy and every newer item beside it, must not open a later account.
    private mutating func checkShutOut(
        _ password: String, copy: [Int: MemoryKeyring.Stored], of machine: MemoryKeyring
    ) throws {
        let later = try add(to: machine)
        let thief = try MemoryKeyring()
        thief.stored = copy.merging(machine.stored.filter { $1.type != .lock }) { old, _ in old }
        thief.made = 9_000_000
        try thief.vault.lock.open(password: password)
        #expect(try !thief.vault.accounts().value.map(\.issuer).contains(later), "\(log)")
    }

    private mutating func stamp(_ index: Int, since before: [Int: MemoryKeyring.Stored]) {
        let machine = machines[index]
        for number in Set(before.keys).union(machine.stored.keys).sorted()
        where before[number] != machine.stored[number] {
            stamps[index][number] = time
            guard habit == .rewritesItems, before[number] != nil,
                let item = machine.stored.removeValue(forKey: number)
            else { continue }
            machine.made += 1
            machine.stored[machine.made] = item
            stamps[index][machine.made] = time
        }
    }

    private mutating func sync(to index: Int, isWhole: Bool) {
        log.append("\(index): sync, whole: \(isWhole)")
        let source = machines[1 - index]
        for (number, stamp) in stamps[1 - index].sorted(by: <) where isWhole || random.chance(oneIn: 2) {
            let isNewer = stamp > stamps[index][number] ?? 0
            let item = source.stored[number]
            guard
                habit == .forgetsDeletions
                    ? item != nil && (isNewer || machines[index].stored[number] == nil) : isNewer
            else { continue }
            machines[index].stored[number] = item
            stamps[index][number] = stamp
        }
    }

    /// After a last sync, the user tries the passwords that they have chosen. One of them then reaches everything.
    mutating func checkNothingIsLost() throws {
        sync(to: 0, isWhole: true)
        let vault = machines[0].vault
        try vault.lock.close()
        var opening: String?
        for password in passwords + passwords {
            if try vault.lock.state() == .open {
                try? vault.lock.merge(password: password)
            } else if (try? vault.lock.open(password: password)) != nil {
                opening = password
            }
        }
        if try vault.lock.state() != .off {
            try vault.lock.close()
            try vault.lock.open(password: #require(opening, "\(log)"))
            #expect(!machines[0].stored.values.contains { $0.value.contains("otpauth") }, "\(log)")
        }
        let issuers = try vault.accounts().value.map(\.issuer)
        #expect(stored.subtracting(issuers) == [], "\(log)")
        #expect(Set(issuers).subtracting(maybeStored) == [], "\(log)")
        // Without any lock, copies that a keyring has made are listed as such (docs/storage.md).
        let hasHadLock = machines[0].stored.values.contains {
            [.lock, .retiredLock, .abandoned].contains($0.type)
        }
        if hasHadLock { #expect(Set(issuers).count == issuers.count, "\(log)") }
    }
}

@Test("No history of two machines, with kills and late syncs, costs or doubles an account")
func simulatedLocks() throws {
    for seed in 0..<histories {
        var world = try World(seed: seed)
        for _ in 0..<50 { try world.step() }
        try world.checkNothingIsLost()
    }
}
