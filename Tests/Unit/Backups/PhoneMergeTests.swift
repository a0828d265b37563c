import Accounts
import Crypto
import Icons
import Names
import PhoneSync
import TestSupport
import Testing

private func credential(_ number: Int, _ scheme: Scheme = .totp) throws -> Credential {
    try Credential(key: Secret(Array("key number \(number)".utf8)), scheme: scheme)
}

private func entry(_ number: Int, _ scheme: Scheme = .totp) throws -> Account {
    var account = Account(credential: try credential(number, scheme), issuer: "Site \(number)", name: "ada")
    account.details.uuid = "uuid \(number)"
    return account
}

/// The accounts of a laptop, with the merge's steps taken as the vault takes them.
private struct Laptop {
    var current: [Account] = []
    var removed: [Account] = []
    var snapshot = PhoneSnapshot()
    private var lastID = 0

    mutating func add(_ account: Account) {
        lastID += 1
        current.append(account)
        current[current.count - 1].id = "\(lastID)"
    }

    @discardableResult
    mutating func follow(_ phone: [Account], unread: Set<String> = [], isNewest: Bool = true) -> [PhoneMerge
        .Step]
    {
        let merge = PhoneMerge(
            PhoneMerge.Delivery(entries: phone, unread: unread, isNewest: isNewest), after: snapshot,
            current: current, removed: removed, source: "~/a",
            now: 1)
        snapshot = merge.snapshot
        for step in merge.steps {
            switch step {
            case .add(let account): add(account)
            case .setAside(let account): removed.append(account)
            case .restore(let account):
                removed.removeAll { $0.id == account.id }
                current.append(account)
            case .remove(let account):
                current.removeAll { $0.id == account.id }
                removed.append(account)
            case .edit(let old, let new):
                current = current.map { $0.id == old.id ? new : $0 }
                if old.credential != new.credential { removed.append(old) }
            }
        }
        return merge.steps
    }
}

/// Every text that is edited is new, so the naive rule is: of each field, the laptop has what was written last,
/// where the phone's edits count as written when they arrive. But a key that was replaced here stays, and of a
/// note that was edited on both sides both texts do.
@Test("Seeded histories of edits and bad deliveries agree with a naive model", arguments: 0..<200)
func histories(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var laptop = Laptop()
    var log = PhoneFileLog()
    var phone: [Int: Account] = [:]
    var files: [(vault: [Account], number: Int)] = []
    var expected: [Int: [String]] = [:]
    var waiting: [Int: Set<Int>] = [:]
    var known: Set<Int> = []
    var removedHere: Set<Int> = []
    var delivered: [Int: [String]] = [:]
    func fields(_ account: Account) -> [String] {
        [
            account.issuer, account.details.note, account.details.groups.joined(),
            "\(account.credential.fingerprint)",
        ]
    }
    func edit(_ account: inout Account, _ field: Int, _ step: Int) throws {
        switch field {
        case 0: account.issuer = "issuer \(step)"
        case 1: account.details.note = "note \(step)."
        case 2: account.details.groups = ["group \(step)"]
        default: account.credential = try credential(1000 + step)
        }
    }
    func deliver(_ file: (vault: [Account], number: Int), modified: Int) {
        let delivery = PhoneFile(name: "vault.json", modified: modified)
        if log.admit(delivery, nonce: "\(file.number)", nowMilliseconds: 1000) == .newer {
            laptop.follow(file.vault)
        }
    }

    for step in 1...80 {
        let field = Int.random(in: 0..<4, using: &random)
        let onPhone = phone.keys.sorted().randomElement(using: &random)
        let here = expected.keys.sorted().randomElement(using: &random)
        let index = laptop.current.firstIndex { $0.name == here.map(String.init) }
        var named = try entry(step)
        named.name = "\(step)"
        switch (Int.random(in: 0..<12, using: &random), onPhone, here, index) {
        case (0...1, _, _, _): phone[step] = named
        case (2...3, let number?, _, _):
            try edit(&phone[number, default: named], field, step)
            waiting[number, default: []].insert(field)
        case (4, let number?, _, _): phone[number] = nil
        case (5, _, let number?, let index?):
            try edit(&laptop.current[index], field, step)
            expected[number] = fields(laptop.current[index])
        case (6, _, let number?, let index?):
            let account = laptop.current.remove(at: index)
            if Bool.random(using: &random) { laptop.removed.append(account) }
            expected[number] = nil
            removedHere.insert(number)
        case (7, _, _, _):
            named.details.uuid = ""
            laptop.add(named)
            expected[step] = fields(named)
        case (8, _, _, _):
            // Put back with a new time, if it was seen; or never seen, and overtaken by one that was.
            if let old = files.randomElement(using: &random) {
                deliver(old, modified: step)
                deliver((old.vault, -step), modified: old.number - 1)
            }
        default:
            files.append((phone.sorted { $0.key < $1.key }.map(\.value), step))
            deliver(files[files.count - 1], modified: step)
            for (number, account) in phone where !removedHere.contains(number) {
                if !known.contains(number) { expected[number] = fields(account) }
                for field in waiting[number] ?? [] {
                    let own = expected[number]?[field] ?? ""
                    let theirs = fields(account)[field]
                    let wasEditedHere = known.contains(number) && own != delivered[number]?[field]
                    expected[number]?[field] =
                        !wasEditedHere ? theirs : [theirs, own + "\n\n" + theirs, theirs, own][field]
                }
                delivered[number] = fields(account)
            }
            let gone = known.subtracting(phone.keys).filter {
                expected[$0] != nil && expected[$0]?[3] == delivered[$0]?[3]
            }
            if gone.count <= 3 { for number in gone { expected[number] = nil } }
            known = Set(phone.keys)
            waiting = [:]
        }
        let actual = Dictionary(uniqueKeysWithValues: laptop.current.map { (Int($0.name) ?? 0, fields($0)) })
        try #require(actual == expected, "step \(step)")
    }
}

@Test("Many that vanish at once wait for the user, and come out of waiting if they return")
func crowd() throws {
    var laptop = Laptop()
    let phone = try (1...6).map { try entry($0) }
    laptop.follow(phone)
    #expect(laptop.follow(Array(phone.prefix(2))).isEmpty)
    #expect(laptop.snapshot.heldAccounts(among: laptop.current).count == 4)
    #expect(laptop.follow(Array(phone.prefix(3))).isEmpty)
    #expect(
        laptop.snapshot.heldAccounts(among: laptop.current).map(\.issuer) == ["Site 4", "Site 5", "Site 6"])
    laptop.snapshot.release()
    #expect(laptop.follow(Array(phone.prefix(3))).isEmpty)
    #expect(!laptop.snapshot.holdsAny)
}

@Test("An entry that cannot be read has not been deleted, and one that was deleted can come back")
func unreadAndBack() throws {
    var laptop = Laptop()
    let phone = try (1...2).map { try entry($0) }
    laptop.follow(phone)
    #expect(laptop.follow([phone[0]], unread: ["uuid 2"]).isEmpty)
    laptop.follow([phone[0]])
    #expect(laptop.removed.map(\.issuer) == ["Site 2"])
    laptop.follow(phone)
    #expect(laptop.current.map(\.issuer) == ["Site 1", "Site 2"])
}

@Test("The first vault joins accounts by their keys, overwrites nothing, and leaves out the removed")
func firstVault() throws {
    var laptop = Laptop()
    var phone = try (1...2).map { try entry($0) }
    phone[0].details.note = "from the phone"
    laptop.add(Account(credential: phone[0].credential, issuer: "My name for it"))
    laptop.removed = [Account(credential: phone[1].credential)]
    var twin = phone[0]
    twin.details.uuid = "a second entry with the same key"
    laptop.follow(phone + [twin])
    #expect(
        laptop.current.map { [$0.issuer, $0.name, $0.details.note] } == [
            ["My name for it", "ada", "from the phone"]
        ])
}

@Test("A counter catches up with the phone's, and never goes back")
func counters() throws {
    var laptop = Laptop()
    var door = try entry(1, .hotp)
    for (shown, next): (UInt64, UInt64) in [(5, 5), (9, 9), (2, 9), (.max, .max)] {
        door.counter = shown
        let isFirst = laptop.current.isEmpty
        #expect(PhoneNews(laptop.follow([door])).isEmpty != isFirst)
        #expect(laptop.current.map(\.counter) == [next])
    }
}

@Test("A vault whose age is in doubt adds, and neither removes nor rekeys until one that is newest says so")
func doubtfulVault() throws {
    var laptop = Laptop()
    var phone = try (1...3).map { try entry($0) }
    laptop.follow(Array(phone.prefix(2)))
    phone[1].credential = try credential(9)
    #expect(PhoneNews(laptop.follow(Array(phone.dropFirst()), isNewest: false)).disputed == ["Site 2 (ada)"])
    #expect(try laptop.current.map(\.credential) == (1...3).map { try credential($0) })
    #expect(try laptop.removed.map(\.credential) == [credential(9)])
    laptop.follow(Array(phone.dropFirst()))
    #expect(try laptop.current.map(\.credential) == [credential(9), credential(3)])
}

@Test("An account returns with what it had, even if a kill came between its removal and the new snapshot")
func returnAfterKill() throws {
    var laptop = Laptop()
    let phone = try (1...2).map { try entry($0) }
    laptop.follow(phone)
    laptop.current[0].details.note = "recovery 4711"
    let before = laptop.snapshot
    laptop.follow([phone[1]])
    laptop.snapshot = before.expectingDepartures(of: laptop.snapshot)
    laptop.follow(phone)
    #expect(laptop.current.map(\.details.note) == ["", "recovery 4711"])
    #expect(laptop.removed.isEmpty)
}

@Test("An account that another phone still has is not removed")
func twoPhones() throws {
    var laptop = Laptop()
    let phone = try (1...2).map { try entry($0) }
    laptop.follow(phone)
    let merge = PhoneMerge(
        PhoneMerge.Delivery(entries: [phone[1]]), after: laptop.snapshot, current: laptop.current,
        removed: [],
        onOtherPhones: [phone[0].credential.fingerprint], source: "~/a", now: 1)
    #expect(merge.steps == [])
}
