import Names
import Support

/// What an account has besides its key and its names. Empty text means that there is none.
package struct Details: Hashable, Sendable {
    /// A short name to pick it by.
    package var alias: String = ""
    package var groups: [String] = []
    package var isFavourite: Bool = false
    /// Free text. It may hold recovery codes, so it is shown only when asked for.
    package var note: String = ""
    package var icon: IconHash?
    /// The sites on which the browser fills its code.
    package var sites: [Origin] = []
    /// The sites of the login that it was imported from. They only put it first when a site is to be paired.
    package var suggestedSites: [Origin] = []
    /// When the account was added, in Unix seconds.
    package var added: Int?
    /// The uuid of the Aegis entry that it came from. Edits in Aegis do not change it.
    package var uuid: String = ""
    /// The identifier of the phone's vault that it is synced from.
    package var followedFrom: String = ""
    /// The `checkem-` parameters that this version does not know, under their whole names.
    package var others: [Account.Parameter] = []
    package var history: History = History()

    package init() {}

    /// Adds groups, leaving out blank names and groups that it is in already.
    package mutating func join(groups new: some Sequence<String>) { groups = groups.joining(groups: new) }

    /// Copies the details that this lacks from `other`, and overwrites nothing.
    package mutating func fillGaps(from other: Details) {
        if alias.isEmpty { alias = other.alias }
        if groups.isEmpty { groups = other.groups }
        if !isFavourite { isFavourite = other.isFavourite }
        if note.isEmpty { note = other.note }
        if icon == nil { icon = other.icon }
        if sites.isEmpty { sites = other.sites }
        if suggestedSites.isEmpty { suggestedSites = other.suggestedSites }
        if added == nil { added = other.added }
        if uuid.isEmpty { uuid = other.uuid }
        if followedFrom.isEmpty { followedFrom = other.followedFrom }
        let names = Set(others.map(\.name))
        others += other.others.filter { !names.contains($0.name) }
    }

}

extension Account {
    /// The account without its notes, for keeping in memory for long. Other apps' parameters are dropped too,
    /// since they hold notes and revocation codes of their own.
    package var withoutNote: Account {
        var account = self
        account.details.note = ""
        account.details.history.earlierNotes = []
        account.otherParameters = []
        return account
    }
}
