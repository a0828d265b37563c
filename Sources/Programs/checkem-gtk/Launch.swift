import Accounts
import Support

/// What the arguments ask for.
struct Launch: Equatable {
    static let usage = """
        Usage: checkem-gtk [--collection | --account] [LINK…]

        The window of \(Product.name): your codes, the kinds of GET, and your collection.

          --collection  Open the Collection page
          --account     Go to the account whose id is on standard input
          --version     Print the version
          --help        Print this help
          LINK          An otpauth: or otpauth-migration: link, which is added once you agree
        """

    /// What to print instead of opening the window.
    private(set) var answer: String?
    private(set) var showsCollection = false
    private(set) var showsAccount = false
    /// The launched program reads it, and hands it to the running one after `--account`.
    private(set) var accountID: String?
    private(set) var links: [String] = []

    init(_ words: [String]) throws(Failure) {
        for (index, word) in words.enumerated() {
            switch word {
            case "--help", "-h": answer = Self.usage
            case "--version": answer = "checkem-gtk \(Product.version)"
            case _ where showsAccount && accountID == nil: accountID = word
            case "--account": showsAccount = true
            case "--collection": showsCollection = true
            case _ where word.utf8.starts(withAnyCase: "otpauth"): links.append(word)
            default:
                // It is not quoted, since it may be a key.
                throw Failure(
                    "argument \(index + 1) is neither an option nor an otpauth link",
                    hint: "\"checkem-gtk --help\" lists the options")
            }
        }
    }
}
