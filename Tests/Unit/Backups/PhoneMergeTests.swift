import Accounts
import Merging
import Names
import PhoneSync
import TestSupport
import Testing

/// Every text that is edited is new, so the naive rule is: of each field, the laptop has what was written last,
/// where the phone's edits count as written when they arrive. But a key that was replaced here stays, and of a
/// note that was edited on both sides our text stays beside the phone's latest.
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
                    let ownParts = own.split(separator: "\n\n").map(String.init).filter {
                        $0 != delivered[number]?[field]
                    }
                    let bothNotes = (ownParts + [theirs]).joined(separator: "\n\n")
                    expected[number]?[field] =
                        !wasEditedHere ? theirs : [theirs, bothNotes, theirs, own][field]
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
    #expect(laptop.follow(Array(phone.prefix(2))).changes == [])
    #expect(laptop.snapshot.heldAccounts(among: laptop.current).count == 4)
    #expect(laptop.follow(Array(phone.prefix(3))).changes == [])
    #expect(
        laptop.snapshot.heldAccounts(among: laptop.current).map(\.issuer) == ["Site 4", "Site 5", "Site 6"])
    laptop.snapshot.release()
    #expect(laptop.follow(Array(phone.prefix(3))).changes == [])
    #expect(!laptop.snapshot.holdsAny)
}

@Test("An entry that cannot be read has not been deleted, and one that was deleted can come back")
func unreadAndBack() throws {
    var laptop = Laptop()
    let phone = try (1...2).map { try entry($0) }
    laptop.follow(phone)
    #expect(laptop.follow([phone[0]], unread: ["uuid 2"]).changes == [])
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
    #expect(laptop.current.map(\.info.isDisputed) == [false, false])
    #expect(try laptop.removed.map(\.credential) == [credential(2), credential(1)])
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
    let snapshot = laptop.snapshot
    let merge = laptop.merge {
        _ = $0.follow(
            Delivery(entries: [phone[1]]), from: "~/a", after: snapshot,
            onOtherPhones: [phone[0].credential.fingerprint])
    }
    #expect(merge.changes == [])
}

@Test("A key from an earlier vault of the same phone gives way to the phone's, and keeps its note")
func earlierVault() throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    laptop.merge { _ = $0.import(phone) }
    laptop.edit(0) { $0.details.note = "recovery 4711" }
    phone[0].credential = try credential(9)
    #expect(PhoneNews(laptop.follow(phone)).disputed == [])
    #expect(try laptop.current.map(\.credential) == [credential(9)])
    #expect(laptop.current.map(\.details.note) == ["recovery 4711"])
    #expect(laptop.removed.map(\.info.removalReason) == [.replaced])
}

@Test(
    "A dispute stays until it is answered, in any of three ways, and then leaves one account",
    arguments: ["use", "keep", "restore"])
func disputes(answer: String) throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    laptop.follow(phone)
    try laptop.edit(0) { $0.credential = try credential(2) }
    #expect(laptop.follow(phone).changes == [])
    phone[0].credential = try credential(3)
    #expect(PhoneNews(laptop.follow(phone)).disputed == ["Site 1 (ada)"])
    #expect(laptop.follow(phone).changes == [])
    #expect(laptop.current.map(\.info.isDisputed) == [true])

    let (own, spare) = (laptop.current[0], laptop.removed[1])
    try laptop.merge {
        try answer == "restore" ? $0.restore(spare) : $0.settle(own, usingPhonesKey: answer == "use")
    }
    #expect(laptop.follow(phone).changes == [])
    #expect(laptop.current.map(\.info.isDisputed) == [false])
    #expect(try laptop.current.map(\.credential) == [credential(answer == "keep" ? 2 : 3)])
    #expect(try laptop.removed.map(\.credential) == [credential(1), credential(answer == "keep" ? 3 : 2)])
}

@Test("A removed account follows the phone's edits and keys, and stays removed")
func removedAccount() throws {
    var laptop = Laptop()
    var phone = [try entry(1), try entry(2)]
    laptop.follow(phone)
    laptop.remove(0)
    phone[0].credential = try credential(9)
    phone[0].details.note = "new codes"
    laptop.follow(phone)
    laptop.follow([phone[1]])
    laptop.follow(phone)
    #expect(laptop.current.map(\.issuer) == ["Site 2"])
    #expect(try laptop.removed.map(\.credential) == [credential(9), credential(1)])
    #expect(laptop.removed[0].details.note == "new codes")
}

@Test("What was left out stays out under a new name or key, and so does what joins a group that was")
func leftOut() throws {
    var laptop = Laptop()
    var phone = try (1...3).map { try entry($0) }
    phone[1].details.groups = ["Banks"]
    laptop.snapshot.exclusions = Exclusions()
    laptop.snapshot.exclusions?.keys = [phone[0].credential.fingerprint]
    laptop.snapshot.exclusions?.groups = ["banks"]
    laptop.follow(phone)
    phone[0].credential = try credential(9)
    phone.append(try entry(4))
    phone[3].details.groups = ["Banks", "Work"]
    laptop.follow(phone)
    phone[0].details.uuid = "another uuid"
    laptop.follow(phone)
    #expect(laptop.all.map(\.issuer) == ["Site 3"])
}

@Test("A note or an icon that cannot be read changes nothing here, and is told once")
func unreadFields() throws {
    var laptop = Laptop()
    var phone = Delivery(entries: [try entry(1)])
    phone.entries[0].details.note = "recovery 4711"
    laptop.follow(phone)
    phone.entries[0].details.note = ""
    phone.entries[0].name = "bob"
    phone.unreadFields = [phone.entries[0].credential.fingerprint: [.note]]
    #expect(PhoneNews(laptop.follow(phone)).incomplete == ["Site 1 (bob)"])
    #expect(PhoneNews(laptop.follow(phone)).incomplete == [])
    #expect(laptop.current.map { [$0.name, $0.details.note] } == [["bob", "recovery 4711"]])
}

@Test("Two notes that are too long together cost only their account, and neither is lost")
func longNotes() throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    laptop.follow(phone)
    let (ours, theirs) = (String(repeating: "a", count: 32_000), String(repeating: "b", count: 40_000))
    laptop.edit(0) { $0.details.note = ours }
    phone[0].details.note = theirs
    let merge = laptop.follow(phone + [try entry(2)])
    #expect(merge.troubles.map(\.code) == [.notesDoNotFit])
    #expect(laptop.current.map(\.details.note) == [ours, ""])
    #expect(laptop.current[0].details.history.earlierNotes == [theirs])
}

@Test("A long note that the phone edits again and again stands once beside our own words")
func editedAgainAndAgain() throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    var codes = (0..<30).map { "code \($0)" }
    phone[0].details.note = codes.joined(separator: "\n")
    laptop.follow(phone)
    laptop.edit(0) { $0.details.note = "PIN is in the safe\n" + $0.details.note }
    for step in 0..<20 {
        if step.isMultiple(of: 2) { codes[step] = "used" } else { codes.removeLast() }
        phone[0].details.note = codes.joined(separator: "\n")
        laptop.follow(phone)
        try #require(laptop.current[0].details.note == "PIN is in the safe\n\n" + phone[0].details.note)
    }
    #expect(laptop.current[0].details.history.earlierNotes.count == 10)
}

@Test("An account keeps its sites while the phone renames it and gives it a new key")
func sitesStay() throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    laptop.follow(phone)
    try laptop.edit(0) { $0.details.sites = [try Origin("a.example")] }
    phone[0].issuer = "Renamed"
    phone[0].credential = try credential(2)
    laptop.follow(phone)
    #expect(laptop.current.map(\.issuer) == ["Renamed"])
    #expect(laptop.current.map(\.details.sites.names) == ["a.example"])
    #expect(laptop.removed.map(\.details.sites) == [[]])
}
