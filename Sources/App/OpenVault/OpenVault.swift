import Access
import Context
import Names
import Platform
import Support
import Synchronization
import Vault

/// The accounts of an open keyring. It owns their keys and notes, and gives out nothing without asking the access
/// policy at that moment. Any thread may use it.
///
/// A command has one for the length of a workflow. A program that stays gets its own from a `VaultFollower`.
package final class OpenVault: Sendable {
    private struct State {
        var loaded: Loaded<[AccountInfo]>
        var contents: VaultContents
        let gate: Gate
        /// It is made for the first search.
        var index: AccountIndex<AccountInfo>?
    }

    let dependencies: Context.Dependencies
    private let chosenAccount: AccountInfo?
    /// Nil once it has been dropped.
    private let state: Mutex<State?>

    fileprivate init(_ accountState: AccountState, in context: Context) throws {
        let loaded = try context.vault.accounts(accountState)
        dependencies = context.dependencies
        chosenAccount = context.chosenAccount
        state = Mutex(
            State(
                loaded: loaded.map { $0.map(\.info) }, contents: VaultContents(loaded.value),
                gate: context.vault.gate))
    }

    /// Every account, to count and to look up. What is to be drawn comes from `listing`.
    package var accounts: [AccountInfo] { loaded.value }
    package var loaded: Loaded<[AccountInfo]> { state.withLock { $0?.loaded } ?? Loaded(value: []) }
    package var isLockOn: Bool { state.withLock { $0?.gate.isLockOn } ?? true }
    package var locations: Locations { dependencies.locations }
    package var now: Int { dependencies.clock.milliseconds() / 1000 }

    var index: AccountIndex<AccountInfo> {
        state.withLock { state in
            let index = state?.index ?? AccountIndex(state?.loaded.value ?? [])
            state?.index = index
            return index
        }
    }

    /// The accounts to draw for a query, the best first. A blank query asks for all, which a shared screen is refused.
    package func listing(_ query: String = "", group: String? = nil) throws -> [AccountInfo] {
        let isSearch = !query.trimmed.isEmpty || group != nil || accounts.isEmpty
        try verdicts(to: .screen)(isSearch ? .searchedNames : .names).enforce()
        if let group { return try accounts.members(of: group).ranked(by: query) }
        return query.trimmed.isEmpty ? accounts : index.ranked(by: query)
    }

    /// The one account that a query picks. Between equal matches it asks.
    package func account(matching query: String) throws -> AccountInfo {
        if let chosenAccount { return try accounts.latest(of: chosenAccount) }
        do { return try index.picked(by: query) } catch {
            guard let matches = index.bestMatches(for: query)?.accounts else { throw error }
            throw Question.whichAccount(among: matches, error)
        }
    }

    /// As `account(matching:)`, but an account comes before its own spare keys.
    package func removedAccount(matching query: String) throws -> AccountInfo {
        let whole =
            accounts.bestMatches(for: query)?.accounts.filter { $0.removalReason?.isSpareKey != true } ?? []
        return whole.count == 1 ? whole[0] : try account(matching: query)
    }

    package func allows(_ request: AccessRequest, to outlet: Outlet = .screen) -> Bool {
        verdicts(to: outlet)(request) == .allowed
    }

    /// The one way to the keys and notes.
    package func contents(for request: AccessRequest, to outlet: Outlet = .screen) throws -> VaultContents {
        try verdicts(to: outlet)(request).enforce()
        guard let contents = state.withLock({ $0?.contents }) else { throw KeyringUnavailable.closed }
        return contents
    }

    /// Keeps the names alone, for a program that waits for long and needs no code.
    package func dropSecrets() { state.withLock { $0?.contents = VaultContents([]) } }

    /// Judges any number of requests by one look at the lock.
    func verdicts(to outlet: Outlet) -> (AccessRequest) -> AccessPolicy.Verdict {
        let policy =
            state.withLock { $0?.gate }?.policy ?? AccessPolicy(lock: .closed, isPasswordFresh: false)
        return { [dependencies] in
            policy.verdict(on: $0, isSeenByOthers: outlet == .screen && dependencies.isSeenByOthers())
        }
    }

    func dropNotes() {
        state.withLock { state in
            let accounts = state?.contents.accounts ?? []
            state?.contents = VaultContents(accounts.map(\.withoutNote))
        }
    }

    /// Takes over what a later read has found, or with nil drops everything. Whoever holds this vault sees that at once.
    func replace(with newer: OpenVault?) {
        let new = newer?.state.withLock { $0.take() }
        state.withLock { $0 = new }
    }
}

extension Context {
    /// Reads the accounts. Unless `quietly`, it warns of each that is unreadable or lost.
    package func open(_ state: AccountState = .current, quietly: Bool = false) throws -> OpenVault {
        let vault = try OpenVault(state, in: self)
        if !quietly { warnings(of: vault.loaded).forEach(warn) }
        return vault
    }
}
