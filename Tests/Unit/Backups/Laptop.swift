import Accounts
import BackupPolicy
import Crypto
import Merging
import Names
import Testing

func credential(_ number: Int, _ scheme: Scheme = .totp) throws -> Credential {
    try Credential(key: Secret(Array("key number \(number)".utf8)), scheme: scheme)
}

func entry(_ number: Int, _ scheme: Scheme = .totp) throws -> Account {
    var account = Account(credential: try credential(number, scheme), issuer: "Site \(number)", name: "ada")
    account.details.uuid = "uuid \(number)"
    return account
}

/// The accounts of a laptop, with a merge's changes written as the vault writes them.
struct Laptop: Equatable {
    var current: [Account] = []
    var removed: [Account] = []
    var snapshot = PhoneSnapshot()
    var now = 1
    private var lastID = 0

    var all: [Account] { current + removed }

    var backup: BackupContents {
        var contents = BackupContents()
        contents.accounts = current
        contents.removed = removed
        return contents
    }

    /// Its backup, as another machine follows it.
    var delivery: Delivery {
        var delivery = Delivery(entries: current)
        delivery.removed = removed
        delivery.isFromMachine = true
        return delivery
    }

    mutating func add(_ account: Account) { current.append(numbered(account)) }

    /// Edits an account as the user does.
    mutating func edit(_ index: Int, _ change: (inout Account) throws -> Void) rethrows {
        let old = current[index]
        try change(&current[index])
        current[index] = current[index].edited(from: old, at: now)
        if old.credential != current[index].credential {
            removed.append(numbered(old.retired(for: current[index], at: now)))
        }
    }

    mutating func remove(_ index: Int) {
        removed.append(current.remove(at: index).removed(because: .user, at: now))
    }

    @discardableResult
    mutating func merge(_ work: (inout Merge) throws -> Void) rethrows -> Merge {
        var merge = Merge(current: current, removed: removed, now: now)
        try work(&merge)
        for change in merge.changes { write(change) }
        return merge
    }

    @discardableResult
    mutating func follow(_ delivery: Delivery, onOtherPhones: Set<UInt64> = []) -> Merge {
        var next = snapshot
        defer { snapshot = next }
        return merge { next = $0.follow(delivery, from: "~/a", after: next, onOtherPhones: onOtherPhones) }
    }

    @discardableResult
    mutating func follow(_ phone: [Account], unread: Set<String> = [], isNewest: Bool = true) -> Merge {
        var delivery = Delivery(entries: phone)
        delivery.unreadEntries = unread
        delivery.isNewest = isNewest
        return follow(delivery)
    }

    private mutating func write(_ change: AccountChange) {
        switch change {
        case .add(let account): add(account)
        case .addRemoved(let account): removed.append(numbered(account))
        case .update(let account, _), .recount(let account), .replaceKey(_, let account, _):
            current = current.map { $0.id == account.id ? account : $0 }
            removed = removed.map { $0.id == account.id ? account : $0 }
        case .restore(let account):
            removed.removeAll { $0.id == account.id }
            current.append(account)
        case .remove(let account):
            current.removeAll { $0.id == account.id }
            removed.append(account)
        case .purge(.account(let account, _)): removed.removeAll { $0.id == account.id }
        case .purge: Issue.record("a merge has deleted an unreadable item")
        }
    }

    private mutating func numbered(_ account: Account) -> Account {
        lastID += 1
        var numbered = account
        numbered.id = "\(lastID)"
        return numbered
    }
}
