import Accounts
import Gets
import Keyring
import Merging
import Support

/// One item of the keyring, opened if it was sealed.
struct Copy {
    let path: String
    let name: ItemName
    let isSealed: Bool
    /// Whether it has the form that the lock wants: plain while it is off, and else sealed by a live key.
    let isSettled: Bool
    let value: Result<[UInt8], Failure>
}

/// The copies of one account, collection or key, and the value that holds all of theirs. There are several after a
/// pass was cut short, or when two machines have each converted the item.
struct Copies {
    /// The one whose details come first.
    let main: Copy
    private(set) var others: [Copy] = []
    private(set) var value: Result<[UInt8], Failure>

    private init(_ copy: Copy) {
        main = copy
        value = copy.value
    }

    /// Merges copies by type and id. An account that has yet to be converted also joins its double under another id.
    static func merging(_ copies: [Copy]) -> [Copies] {
        let settledFirst = copies.filter(\.isSettled) + copies.filter { !$0.isSettled }
        let isMixed = settledFirst.first?.isSettled != settledFirst.last?.isSettled
        var merged: [Copies] = []
        var byName: [ItemName: [Int]] = [:]
        var byIdentity: [Identity: Int] = [:]
        for copy in settledFirst {
            let identity = isMixed ? Identity(copy) : nil
            let double = copy.isSettled ? nil : identity.flatMap { byIdentity[$0] }
            let candidates = [double].compactMap(\.self) + byName[copy.name, default: []]
            guard !candidates.contains(where: { merged[$0].take(copy) }) else { continue }
            byName[copy.name, default: []].append(merged.count)
            if let identity, copy.isSettled { byIdentity[identity] = merged.count }
            merged.append(Copies(copy))
        }
        return merged
    }

    /// Whether a write can go to the item that is there. A copy is deleted only in favour of a new item, or two
    /// machines could each keep the one that the other deletes.
    func staysInPlace(toSealed: Bool) -> Bool { others.isEmpty && main.isSealed == toSealed }

    /// Takes in a copy, unless it is of something else.
    private mutating func take(_ copy: Copy) -> Bool {
        guard let own = try? value.get(), let other = try? copy.value.get(),
            let both = merge(own, other, arePlain: !main.isSealed && !copy.isSealed)
        else { return false }
        value = .success(both)
        others.append(copy)
        return true
    }

    private func merge(_ own: [UInt8], _ other: [UInt8], arePlain: Bool) -> [UInt8]? {
        if own == other || other.isEmpty { return own }
        if own.isEmpty { return other }
        switch main.name.type {
        case .account, .removed:
            // A plain entry that was copied and renamed by hand is meant to be there twice.
            guard var account = try? Account(uri: own[...]), let double = try? Account(uri: other[...]),
                account.credential == double.credential, !arePlain || account.title == double.title
            else { return nil }
            account.absorb(double, by: .latest, now: 0)
            return Array(account.storedURI.utf8)
        case .collection:
            let parts = try? [own, other].flatMap {
                try StoredCatches.decode(String(decoding: $0, as: UTF8.self))
            }
            return parts.flatMap { try? Array(StoredCatches.encode(CatchCollection($0).catches).utf8) }
        default: return own
        }
    }
}

/// What makes two accounts the same under different ids.
private struct Identity: Hashable {
    let type: Keyring.ItemType
    let credential: Credential
    let title: String

    init?(_ copy: Copy) {
        guard copy.name.type.holdsAccounts, let account = try? Account(uri: copy.value.get()[...]) else {
            return nil
        }
        type = copy.name.type
        credential = account.credential
        title = account.title
    }
}

extension Keyring.ItemType {
    /// The types that the lock seals. The keys come first, so that backups go on during a long pass.
    static let sealable: [Self] = [.backupKey, .followKey, .recoveryKey, .collection, .account, .removed]

    var holdsAccounts: Bool { self == .account || self == .removed }
    /// Whether an item decides who can open the backups, or whose accounts are taken in.
    var hasAuthority: Bool { [.backupKey, .followKey, .recoveryKey].contains(self) }
}
