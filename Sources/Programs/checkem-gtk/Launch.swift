import Identity
import Support
import Wording

/// What the arguments ask for.
struct Launch: Equatable {
    static let usage = """
        Usage: checkem-gtk [--collection | --account] 

        The window of \(Product.name): your codes, the kinds of GET, and your collection.

          --collection  Open the Collection page
          --account     Go to the account whose id is on standard input
          --version     Print the version
          --help        Print this help
        """

    /// What to print instead of opening the window.
    private(set) var answer: String?
    private(set) var showsCollection = false
    private(set) var showsAccount = false
    /// The launched program reads it, and hands it to the running one after `--account`.
    private(set) var accountID: String?

    init(_ words: [String]) throws(Failure) {
        for (index, word) in words.enumerated() {
            switch word {
            case "--help", "-h": answer = Self.usage
            case "--version": answer = "checkem-gtk \(Product.version)"
            case _ where showsAccount && accountID == nil: accountID = word
            case "--account": showsAccount = true
            case "--collection": showsCollection = true
            default:
                // It is not quoted, since it may be a key.
                throw Failure(
                    "argument \(index + 1) is not an option",
                    hint: "\"checkem-gtk --help\" lists the options; to add a link, paste it into the window")
            }
        }
    }
}
