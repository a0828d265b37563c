import Accounts
import Merging
import Names
import Testing

/// A backup of an app whose entries go by their names.
private func byNames(_ entries: [(issuer: String, key: Int)]) throws -> Delivery {
    var delivery = Delivery(
        entries: try entries.map {
            var account = Account(credential: try credential($0.key), issuer: $0.issuer)
            account.details.uuid = "names \($0.issuer)"
            return account
        })
    delivery.goesByNames = true
    return delivery
}

@Test("A second source that lags behind does not put a dead key in use", arguments: [true, false])
func laggingSource(isMachine: Bool) throws {
    var laptop = Laptop()
    var fresh = try entry(1)
    fresh.credential = try credential(2)
    laptop.follow([fresh])
    laptop.snapshot = PhoneSnapshot()
    var stale = Delivery(entries: [try entry(1)])
    stale.isFromMachine = isMachine
    laptop.follow(stale, onOtherPhones: isMachine ? [] : [fresh.credential.fingerprint])
    #expect(laptop.current.map(\.credential) == [fresh.credential])
    #expect(laptop.current.map(\.info.isDisputed) == [true])
}

@Test("An entry without an id finds its account through renames and new keys on both sides")
func withoutIDs() throws {
    var laptop = Laptop()
    laptop.follow(try byNames([("Bank", 1)]))
    laptop.follow(try byNames([("Old", 1)]))
    try laptop.edit(0) { $0.credential = try credential(2) }
    laptop.follow(try byNames([("Old", 3), ("Bank", 4)]))
    #expect(laptop.current.map(\.issuer) == ["Old", "Bank"])
    #expect(laptop.current.map(\.info.isDisputed) == [true, false])
    #expect(Set(laptop.current.map(\.details.uuid)).count == 2)
}

@Test("Accounts stay out when the group that keeps them out is renamed")
func renamedGroup() throws {
    var laptop = Laptop()
    var phone = [try entry(1)]
    laptop.snapshot.exclusions = Exclusions()
    laptop.snapshot.exclusions?.groups = ["Work"]
    for group in ["Work", "Job"] {
        phone[0].details.groups = [group]
        laptop.follow(phone)
    }
    #expect(laptop.all == [])
}

@Test(
    "A key that was replaced by hand is recovered as the same account's, in either order",
    arguments: [true, false])
func recoveringNewKey(isOldFirst: Bool) throws {
    var old = Laptop()
    old.add(Account(credential: try credential(1), issuer: "Bank"))
    var new = old
    try new.edit(0) { $0.credential = try credential(2) }
    var desk = Laptop()
    for source in isOldFirst ? [old, new] : [new, old] { desk.merge { $0.recover(source.backup) } }
    #expect(try desk.current.map(\.credential) == [credential(2)])
    #expect(try desk.removed.map(\.credential) == [credential(1)])
}

@Test("A disputed key keeps up with the phone's counter")
func disputedCounter() throws {
    var laptop = Laptop()
    var door = try entry(1, .hotp)
    laptop.follow([door])
    try laptop.edit(0) { $0.credential = try credential(2, .hotp) }
    door.credential = try credential(3, .hotp)
    for counter: UInt64 in [1, 21] {
        door.counter = counter
        laptop.follow([door])
    }
    let own = laptop.current[0]
    #expect(Deletion.all(among: laptop.removed.map(\.info)).count == 1)
    try laptop.merge { try $0.settle(own, usingPhonesKey: true) }
    #expect(laptop.current.map(\.counter) == [21])
}

@Test("A new key that was scanned on both devices takes over the old account's note")
func scannedOnBoth() throws {
    var laptop = Laptop()
    var bank = try entry(1)
    bank.details.note = "recovery 4711"
    laptop.follow([bank])
    bank.credential = try credential(2)
    laptop.add(Account(credential: bank.credential, issuer: "New bank"))
    laptop.follow([bank])
    #expect(laptop.current.map { [$0.issuer, $0.details.note] } == [["New bank", "recovery 4711"]])
}

@Test("Keeping a key reaches the other machine")
func keepingTravels() throws {
    var machines = [Laptop(), Laptop()]
    machines[0].add(try entry(1))
    func exchange() { for index in [1, 0] { machines[index].follow(machines[1 - index].delivery) } }
    exchange()
    for index in 0...1 {
        machines[index].now = 10 + index
        try machines[index].edit(0) { $0.credential = try credential(2 + index) }
    }
    exchange()
    let own = machines[0].current[0]
    machines[0].now = 20
    try machines[0].merge { try $0.settle(own, usingPhonesKey: false) }
    exchange()
    #expect(try machines.flatMap(\.current).map(\.credential) == [credential(2), credential(2)])
}

@Test("Importing an earlier backup of the phone revives no dead key, and twin entries keep both notes")
func earlierImportAndTwins() throws {
    var laptop = Laptop()
    let earlier = try entry(1)
    laptop.follow([earlier])
    var twins = try [entry(1), entry(2)]
    for index in 0...1 {
        twins[index].credential = try credential(2)
        twins[index].details.note = "note \(index)"
    }
    laptop.follow(twins)
    #expect(laptop.merge { _ = $0.import([earlier]) }.changes == [])
    #expect(laptop.current.map(\.details.note) == ["note 0\n\nnote 1"])
}
