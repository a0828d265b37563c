import Accounts
import BackupPolicy
import Merging
import Names
import TestSupport
import Testing

/// A person at several machines that start with the same accounts. Every text that they type is a new word.
private struct Person {
    var random: SeededRandom
    var machines: [Laptop]
    private(set) var typed: [String] = []
    private var keys = 100

    init(seed: Int, machines count: Int) throws {
        random = SeededRandom(seed: seed)
        var laptop = Laptop()
        for number in 1...3 { laptop.add(try entry(number, number == 1 ? .hotp : .totp)) }
        machines = Array(repeating: laptop, count: count)
    }

    /// The clocks disagree, and often stand still, so that edits tie.
    mutating func act(on index: Int) throws {
        var laptop = machines[index]
        defer { machines[index] = laptop }
        laptop.now += random.pick([0, 0, 1, 5])
        guard let account = laptop.current.indices.randomElement(using: &random) else { return }
        let word = "<\(typed.count)>"
        keys += 1
        switch random.int(0...13) {
        case 0...3:
            typed.append(word)
            let glue = random.pick([nil, "\n", "\n\n"])
            laptop.edit(account) { $0.details.note = (glue.map($0.details.note.appending) ?? "") + word }
        case 4: laptop.edit(account) { $0.details.note = $0.details.history.earlierNotes.first ?? "" }
        case 5:
            try laptop.edit(account) {
                [sites = random.pick([[], ["a.example"], ["a.example", "b.example"]])] in
                $0.details.isFavourite.toggle()
                $0.details.sites = try sites.map { try Origin($0) }
            }
        case 6: laptop.edit(account) { [name = random.pick(["ada", "bob", ""])] in $0.name = name }
        case 7:
            laptop.edit(account) { [groups = random.pick([[], ["Work"], ["Home"]])] in
                $0.details.groups = groups
            }
        case 8: if laptop.current[account].credential.scheme == .hotp { laptop.current[account].counter += 1 }
        case 9: try laptop.edit(account) { $0.credential = try credential(keys, $0.credential.scheme) }
        case 10: laptop.remove(account)
        case 11:
            let whole = laptop.removed.filter { $0.info.removalReason?.isSpareKey != true }
            if let old = whole.randomElement(using: &random) { try laptop.merge { try $0.restore(old) } }
        case 12:
            guard let disputed = laptop.current.first(where: \.info.isDisputed) else { break }
            let usesTheirs = random.chance(oneIn: 2)
            try laptop.merge { try $0.settle(disputed, usingPhonesKey: usesTheirs) }
        default: laptop.add(try entry(keys))
        }
    }

    mutating func act(times: Int) throws {
        for _ in 0..<times { try act(on: random.int(0...machines.count - 1)) }
    }
}

extension Laptop {
    /// Every typed word that is in a note, present or earlier.
    fileprivate var words: Set<String> {
        Set(all.flatMap { [$0.details.note] + $0.details.history.earlierNotes }.flatMap(\.words))
    }

    fileprivate var counters: [Credential: UInt64] {
        Dictionary(all.map { ($0.credential, $0.counter) }, uniquingKeysWith: max)
    }

    /// Checks what every merge must keep: each key, each counter, and each word of a present note.
    fileprivate func expectToKeep(_ other: Laptop, sourceLocation: SourceLocation = #_sourceLocation) {
        let own = counters
        for (key, counter) in other.counters {
            #expect(own[key].map { $0 >= counter } == true, sourceLocation: sourceLocation)
        }
        #expect(
            Set(other.all.flatMap(\.details.note.words)).subtracting(words) == [],
            sourceLocation: sourceLocation)
    }
}

extension String {
    fileprivate var words: [String] { split(separator: "\n").map(String.init) }
    fileprivate func appending(_ other: String) -> String { self + other }
}

private enum Way: CaseIterable {
    case importing, following, recovering

    func merge(_ source: Laptop, into laptop: inout Laptop) -> Merge {
        switch self {
        case .importing: laptop.merge { _ = $0.import(source.current) }
        case .following: laptop.follow(source.delivery)
        case .recovering: laptop.merge { $0.recover(source.backup) }
        }
    }
}

@Test("Twice is once, and no key, counter or word is lost on the way")
func twiceIsOnce() throws {
    for seed in 0..<300 {
        var person = try Person(seed: seed, machines: 2)
        for round in 0..<3 {
            try person.act(times: 8)
            let way = person.random.pick(Way.allCases)
            let before = person.machines[0]
            _ = way.merge(person.machines[1], into: &person.machines[0])
            person.machines[0].expectToKeep(before)
            if way == .recovering { person.machines[0].expectToKeep(person.machines[1]) }
            let again = way.merge(person.machines[1], into: &person.machines[0])
            try #require(again.changes == [], "seed \(seed), round \(round), \(way)")
        }
    }
}

@Test("The order of sources does not change what is kept")
func orderOfSources() throws {
    for seed in 0..<200 {
        var person = try Person(seed: seed, machines: 3)
        try person.act(times: 18)
        let results = [[0, 1, 2], [2, 1, 0], [1, 0, 2], [1, 2, 0]].map { order in
            var laptop = Laptop()
            for index in order { laptop.merge { $0.recover(person.machines[index].backup) } }
            return laptop
        }
        let highest = person.machines.map(\.counters).reduce([:]) { $0.merging($1, uniquingKeysWith: max) }
        for result in results {
            try #require(result.words == Set(person.typed), "seed \(seed)")
            try #require(result.counters == highest, "seed \(seed)")
        }
    }
}

@Test("Two machines that follow each other settle, however their backups cross, and no note grows by itself")
func twoMachinesSettle() throws {
    for seed in 0..<300 {
        var person = try Person(seed: seed, machines: 2)
        var sent = person.machines
        for _ in 0..<40 {
            let index = person.random.int(0...1)
            let before = person.machines[index]
            switch person.random.int(0...3) {
            case 0: sent[index] = before
            case 1:
                person.machines[index].follow(sent[1 - index].delivery)
                for (key, counter) in before.counters {
                    try #require(person.machines[index].counters[key] ?? 0 >= counter)
                }
            default: try person.act(on: index)
            }
        }
        // Each answers the other's last backup at the same moment, which is the worst order.
        var rounds = 0
        repeat {
            sent = person.machines
            for index in 0...1 { person.machines[index].follow(sent[1 - index].delivery) }
            rounds += 1
            try #require(rounds < 8, "seed \(seed)")
        } while sent != person.machines
        for account in person.machines.flatMap(\.all) {
            let paragraphs = account.details.note.paragraphs
            try #require(Set(paragraphs).count == paragraphs.count, "seed \(seed)")
        }
        for account in person.machines[0].current {
            guard let other = person.machines[1].current.first(where: { $0.credential == account.credential })
            else { continue }
            try #require(account.details.note == other.details.note, "seed \(seed)")
            try #require(account.name == other.name, "seed \(seed)")
            try #require(account.details.isFavourite == other.details.isFavourite, "seed \(seed)")
            try #require(account.counter == other.counter, "seed \(seed)")
        }
    }
}

@Test("The ten notes before the present one are kept, the newest first, and outlast being stored")
func tenEarlierNotes() throws {
    var laptop = Laptop()
    laptop.add(try entry(1))
    for number in 1...12 { laptop.edit(0) { $0.details.note = "note \(number)\n& more" } }
    let stored = try Account(uri: laptop.current[0].storedURI)
    #expect(stored.details == laptop.current[0].details)
    #expect(stored.details.history.earlierNotes == (2...11).reversed().map { "note \($0)\n& more" })
    #expect(!stored.uri.contains("earlier"))
    #expect(stored.withoutNote.details.history.earlierNotes == [])
}
