import Backups
import Names
import Support

/// An account in JSON, without its key.
struct AccountJSON: Encodable {
    private enum CodingKeys: String, CodingKey {
        case id, issuer, name, type, algorithm, prefix, digits, period, counter, alias, groups, favourite,
            code, expires, note, disputed, sites
        case onPhone = "on_phone"
    }

    private let id: String?
    private let issuer: String, name: String, type: String, algorithm: String
    private let prefix: String?
    private let digits: Int
    private let period: Int?
    private let counter: UInt64?
    private let alias: String?
    private let groups: [String]
    private let sites: [Origin]
    private let favourite: Bool
    /// Absent from a report, and `null` where the access policy withholds it.
    private var code: String??
    /// In Unix seconds. A HOTP code lasts until it is used.
    private var expires: Int?
    private var note: String?
    private var onPhone: Bool?
    private var disputed: Bool?

    init(_ account: AccountInfo, id: String? = nil) {
        let id = id ?? account.id
        let counts = account.scheme == .hotp
        self.id = id.isEmpty ? nil : id
        issuer = account.issuer
        name = account.name
        prefix = account.labelPrefix.isEmpty ? nil : account.labelPrefix
        type = account.scheme.rawValue
        algorithm = account.algorithmName
        digits = account.digits
        period = counts ? nil : account.period
        counter = counts ? account.counter : nil
        alias = account.alias.isEmpty ? nil : account.alias
        groups = account.groups
        sites = account.sites
        favourite = account.isFavourite
    }

    /// An account with its code at a time.
    init(_ account: AccountInfo, code: String?, at time: Int, phone: PhoneKeys?, note: String? = nil) {
        self.init(account)
        self.code = .some(code)
        expires = account.scheme == .hotp ? nil : account.window(at: time).upperBound
        onPhone = phone?.contains(account)
        disputed = account.isDisputed ? true : nil
        self.note = note
    }
}
