import Accounts
import Support

/// What the user changes in one account. Nil leaves that part as it is.
package struct AccountEdit: Equatable, Sendable {
    private static let mostNameBytes = 1 << 10
    private static let mostNoteBytes = 32 << 10
    private static let mostGroups = 32

    package var issuer: String?
    package var name: String?
    package var alias: String?
    package var groups: [String]?
    package var isFavourite: Bool?
    package var note: String?
    package var icon: IconChange?
    /// The account whose credential and counter take the place of its own.
    package var key: Account?
    /// The counter of a HOTP account's next code, higher or lower.
    package var counter: UInt64?

    package enum IconChange: Equatable, Sendable {
        case set(IconPicture)
        case remove
    }

    package init() {}

    /// `others` are the other current accounts.
    func applied(to account: Account, among others: [Account]) throws(Failure) -> Account {
        try checkLimits()
        var edited = account
        edited.rename(issuer: issuer, name: name)
        if let alias = alias?.trimmed {
            let wanted = alias.lowercased()
            let owner = others.first { [$0.details.alias.lowercased(), $0.id.lowercased()].contains(wanted) }
            if let owner, !alias.isEmpty {
                throw Failure("\(alias.quoted) already stands for \(owner.title)")
            }
            edited.details.alias = alias
        }
        if let groups {
            // A group that is there already keeps its spelling.
            let spellings = Dictionary(others.groups.map { ($0.lowercased(), $0) }) { first, _ in first }
            edited.details.groups = []
            edited.details.join(groups: groups.map { spellings[$0.trimmed.lowercased()] ?? $0 })
        }
        if let isFavourite { edited.details.isFavourite = isFavourite }
        if let note { edited.details.note = note.trimmed.isEmpty ? "" : note }
        switch icon {
        case .set(let picture): edited.details.icon = picture.hash
        case .remove: edited.details.icon = nil
        case nil: break
        }
        if let key {
            guard key.credential != account.credential else {
                throw Failure("\(account.title) has that key already")
            }
            edited.credential = key.credential
            edited.counter = key.counter
        }
        if let counter {
            guard edited.credential.scheme == .hotp else {
                throw Failure("\(account.title) times its codes, and has no counter")
            }
            edited.counter = counter
        }
        return edited
    }

    private func checkLimits() throws(Failure) {
        guard
            ([issuer, name, alias].compactMap(\.self) + (groups ?? [])).allSatisfy({
                $0.utf8.count <= Self.mostNameBytes
            })
        else {
            throw Failure(
                "a name is longer than the limit of \(Self.mostNameBytes >> 10) KiB")
        }
        guard note?.utf8.count ?? 0 <= Self.mostNoteBytes else {
            throw Failure("the note is longer than the limit of \(Self.mostNoteBytes >> 10) KiB")
        }
        guard groups?.count ?? 0 <= Self.mostGroups else {
            throw Failure("that is more than the limit of \(Self.mostGroups) groups for an account")
        }
    }
}

extension Vault {
    /// Makes all of the edit or none of it. With a new key, the old one joins the removed.
    @discardableResult
    package func edit(_ account: Account, _ edit: AccountEdit) throws -> Account {
        if edit.key != nil { try lock.checkFitForKeys() }
        // Any counter's code could be taken, and the counter put back.
        if edit.counter != nil { try lock.requirePassword() }
        var pictures = IconPictures()
        if case .set(let picture) = edit.icon { pictures[picture.hash] = picture }
        return try change(pictures: pictures) { current, _ in
            let stored = try current.latest(of: account)
            let edited = try edit.applied(to: stored, among: current.filter { $0.id != stored.id })
            guard edit.key == nil else { return [.replaceKey(of: stored, with: edited)] }
            return [edit.counter == nil ? .update(edited) : .recount(edited)]
        }[0]
    }
}

extension [Account] {
    /// An id alone will not do, since it may be another's by now.
    func latest(of account: Account) throws(Failure) -> Account {
        guard let latest = first(where: { $0.id == account.id && $0.credential == account.credential }) else {
            throw Failure("\(account.title) is no longer there")
        }
        return latest
    }
}
