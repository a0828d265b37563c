import Platform
import Support

/// How one Secret Service provider departs from the specification. The defaults are for one that we do not know.
protocol Quirks: Sendable {
    /// The files that it saves to.
    var files: [String] { get }
    /// The files that a change of attributes alone is saved to.
    var attributeFiles: [String] { get }
    /// Whether it saves a change to an item. If not, the item has to be recreated.
    var savesEdits: Bool { get }
    /// Whether deleting an item also deletes every other that has its attributes.
    var deletesByAttributes: Bool { get }
    /// How long it may take to save a write that it has acknowledged; nil if it saves first.
    var millisecondsToSave: Int? { get }
    /// Whether it may ask the user about each program that reads, so that one must not answer for another.
    var asksEachProgram: Bool { get }
    /// Whether its files show how they are protected only once they hold an item, and the default one holds none.
    var needsFirstItem: Bool { get }
    /// Whether it can be unlocked without sending a signal.
    var unlocksUnannounced: Bool { get }
    /// Whether a prompt can be dismissed safely.
    var mayDismissPrompts: Bool { get }
    /// Whether a key agreement with libsecret goes wrong now and then, so that another is worth a try.
    var failsKeyAgreements: Bool { get }
    /// The failure to report if it lists a default collection that it does not serve.
    var unservedCollection: Failure? { get }
    /// Whether it keeps the default collection on disk as plain text.
    var keepsItemsInClear: Bool { get }
    /// What the user must do before a deleted item is really gone.
    var purgeAdvice: Message? { get }

    /// Whether a locked collection that looks empty to a search may hold items of ours all the same.
    func mayHideOurItems(in collection: String, whileOthersHaveNone: Bool) -> Bool
    /// Opens a locked collection, if that asks nothing of the user.
    func unlockSilently(_ collection: String, in session: Session) throws(GLibError)
    /// Makes the keyring save now. It throws if that is needed and this version cannot do it.
    func saveNow(in session: Session) throws(GLibError)
}

extension Quirks {
    var files: [String] { [] }
    var attributeFiles: [String] { files }
    var savesEdits: Bool { true }
    var deletesByAttributes: Bool { false }
    var millisecondsToSave: Int? { 2000 }
    var asksEachProgram: Bool { true }
    var needsFirstItem: Bool { false }
    var unlocksUnannounced: Bool { false }
    var mayDismissPrompts: Bool { true }
    var failsKeyAgreements: Bool { false }
    var unservedCollection: Failure? { nil }
    var purgeAdvice: Message? { nil }
    var keepsItemsInClear: Bool { false }

    func mayHideOurItems(in collection: String, whileOthersHaveNone: Bool) -> Bool { false }
    func unlockSilently(_ collection: String, in session: Session) throws(GLibError) {}
    func saveNow(in session: Session) throws(GLibError) {}

    static func dataFiles(in folder: String, ending: String) -> [String] {
        let folder = "\(Paths.dataHome)/\(folder)"
        return Files.entries(of: folder).filter { $0.hasSuffix(ending) }.map { "\(folder)/\($0)" }
    }
}

struct UnknownProvider: Quirks {}
