import Access
import Config
import Context
import Gets
import Icons
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

/// The collection as one run of the command shows it: whole, or as it may be shared.
struct CollectionView {
    let catches: [Catch]
    let progress: [CatchCollection.Progress]
    let isAnonymous: Bool
    let accounts: [AccountInfo]
    let now: Int
    /// Whether some were left out, because a site might still take their codes.
    private let isIncomplete: Bool
    private let catalogue: Catalogue

    /// One that `isDrawn` on a shared screen is anonymous too.
    init(_ context: Context, isAnonymous isAsked: Bool, isDrawn: Bool) throws {
        catalogue = context.config().catalogue
        now = context.now
        let all = try context.reported(context.collection()).catches
        let vault = try context.open(quietly: true)
        accounts = vault.accounts
        isAnonymous = isAsked || isDrawn && !vault.allows(.code)
        catches = isAnonymous ? try context.shareable(all) : all
        isIncomplete = catches.count < all.count
        if isIncomplete {
            Console.note(
                "Left out for now, as a site might still take the code: \((all.count - catches.count).counted("catch", plural: "catches"))"
            )
        }
        progress = CatchCollection(catches).progress(in: catalogue)
    }

    var report: CollectionReport {
        CollectionReport(catches: isAnonymous ? catches.map(\.anonymous) : catches, progress: progress)
    }

    /// Finds a kind's progress by its name in the config, or by its label.
    func progress(named typed: String) throws(Failure) -> CatchCollection.Progress {
        let name = Catalogue.normalised(typed)
        let named =
            progress.first { $0.kind.name == name }
            ?? progress.first { $0.kind.label.text.lowercased() == typed.trimmed.lowercased() }
        guard let named else {
            throw Catalogue.groupNames.contains(name)
                ? Failure("\(name.quoted) is several kinds; name one", remedy: .listKinds)
                : catalogue.unknown(typed)
        }
        return named
    }

    /// A card of the whole collection, or of one catch.
    func card(of subject: String?) throws(Failure) -> Card {
        guard let (entry, kind) = try latestCatch(of: subject) else {
            return Card(of: progress, catches: catches.count)
        }
        return Card(of: entry, as: kind, odds: accounts.chance(of: kind), calendar: .system())
    }

    func chatLine(of subject: String?) throws(Failure) -> String {
        guard let (entry, kind) = try latestCatch(of: subject) else {
            return ChatLine.forCollection(progress).text
        }
        return ChatLine.forCatch(entry, as: kind, odds: accounts.chance(of: kind).text).text
    }

    /// The latest catch of a kind or with a code; nil without a subject.
    private func latestCatch(of subject: String?) throws(Failure) -> (Catch, Kind)? {
        if isIncomplete && catches.isEmpty { throw .tooEarlyToShare }
        guard let subject else { return nil }
        let entry: Catch?
        let kind: Kind?
        if let number = Kind.number(of: subject) {
            entry = catches.last { $0.number == number }
            kind = entry.flatMap(GetTable(catalogue.kinds).kind)
        } else {
            let named = try progress(named: subject)
            entry = named.catches.last
            kind = named.kind
        }
        guard let entry, let kind else {
            if isIncomplete { throw .tooEarlyToShare }
            throw Failure("there is no such catch to show", hint: "\"checkem collection\" lists them")
        }
        return (entry, kind)
    }
}
