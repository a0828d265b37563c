import Accounts
import Context
import Crypto
import Merging
import Names
import Support
import Vault

/// What the user changes in one account. Nil leaves that part as it is.
package struct AccountEdit: Equatable, Sendable {
    private static let mostNameBytes = 1 << 10
    private static let mostNoteBytes = 32 << 10
    private static let mostGroups = 32
    private static let mostSites = 32

    package var issuer: String?
    package var name: String?
    package var alias: String?
    package var groups: [String]?
    package var addedSites: [Origin] = []
    /// They are taken away before any is added.
    package var removedSites: [Origin] = []
    package var isFavourite: Bool?
    package var note: String?
    package var icon: IconChange?
    package var key: KeyChange?
    /// The counter of a HOTP account's next code, higher or lower.
    package var counter: UInt64?

    package enum IconChange: Equatable, Sendable {
        case set(IconPicture)
        case remove
    }

    /// A key that the user has typed.
    package enum KeyChange: Equatable, Sendable {
        /// It brings its own type, settings and counter.
        case link(Account)
        /// It takes the account's type, settings and PIN.
        case bare(Secret)
    }

    package init() {}

    /// `others` are the other current accounts.
    func applied(to account: Account, among others: [Account]) throws(Failure) -> Account {
        try checkLimits()
        var edited = account
        edited.rename(issuer: issuer, name: name)
        if let alias = alias?.trimmed {
            let wanted = alias.caseless
            let owner = others.first { [$0.details.alias.caseless, $0.id.caseless].contains(wanted) }
            if let owner, !alias.isEmpty {
                throw Failure(.aliasTaken, ["alias": alias.quoted, "account": owner.title])
            }
            edited.details.alias = alias
        }
        if let groups {
            // A group that is there already keeps its spelling.
            let spellings = Dictionary(others.groups.map { ($0.caseless, $0) }) { first, _ in first }
            edited.details.groups = []
            edited.details.join(groups: groups.map { spellings[$0.trimmed.caseless] ?? $0 })
        }
        edited.details.sites = account.details.sites.filter { !removedSites.contains($0) }.joining(addedSites)
        guard addedSites.isEmpty || edited.details.sites.count <= Self.mostSites else {
            throw Failure(.tooManySites, ["limit": Self.mostSites])
        }
        if let isFavourite { edited.details.isFavourite = isFavourite }
        if let note { edited.details.note = note.trimmed.isEmpty ? "" : note }
        switch icon {
        case .set(let picture): edited.details.icon = picture.hash
        case .remove: edited.details.icon = nil
        case nil: break
        }
        if let key {
            let old = account.credential
            let new =
                switch key {
                case .link(let link): link
                case .bare(let secret):
                    Account(
                        credential: try Credential(
                            key: secret, scheme: old.scheme, algorithm: old.algorithm, digits: old.digits,
                            period: old.period, pin: old.pin))
                }
            guard new.credential != old else { throw Failure(.sameKey, ["account": account.title]) }
            edited.credential = new.credential
            edited.counter = new.counter
        }
        if let counter {
            guard edited.credential.scheme == .hotp else {
                throw Failure(.noCounter, ["account": account.title])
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
            throw Failure(.nameTooLong, ["kibibytes": Self.mostNameBytes >> 10])
        }
        guard note?.utf8.count ?? 0 <= Self.mostNoteBytes else {
            throw Failure(.noteTooLong, ["kibibytes": Self.mostNoteBytes >> 10])
        }
        guard groups?.count ?? 0 <= Self.mostGroups else {
            throw Failure(.tooManyGroups, ["limit": Self.mostGroups])
        }
    }
}

extension Context {
    /// Makes all of the edit or none of it. With a new key, the old one joins the removed.
    @discardableResult
    package func edit(_ account: some Findable, _ edit: AccountEdit) throws -> AccountInfo {
        var pictures = IconPictures()
        if case .set(let picture) = edit.icon { pictures[picture.hash] = picture }
        return try vault.change(pictures: pictures) { current, _ in
            let stored = try current.latest(of: account)
            let edited = try edit.applied(to: stored, among: current.filter { $0.id != stored.id })
                .edited(from: stored, at: now)
            guard edit.key == nil else { return [.replaceKey(of: stored, with: edited)] }
            return [edit.counter == nil ? .update(edited) : .recount(edited)]
        }[0].info
    }

    /// Goes back to the note before the present one, which becomes an earlier note in turn.
    package func restoreLastNote(of account: some Findable) throws {
        try vault.change { current, _ in
            let stored = try current.latest(of: account)
            var undone = stored
            undone.details.note = stored.details.history.earlierNotes.first ?? stored.details.note
            return [.update(undone.edited(from: stored, at: now))]
        }
    }

    /// Moves an account to a position in the list, counting from 0.
    package func move(_ account: some Findable, to position: Int) throws {
        try vault.change { current, _ in
            let orders = current.orders(
                moving: try current.firstIndex(of: current.latest(of: account)) ?? 0, to: position)
            return current.filter { orders[$0.id] != nil }.map { other in
                var moved = other
                moved.order = orders[other.id]
                return .update(moved)
            }
        }
    }
}
