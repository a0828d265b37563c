import Accounts
import Backups
import Support

/// An account in JSON, without its key.
struct AccountJSON: Encodable {
    private enum CodingKeys: String, CodingKey {
        case id, issuer, name, type, algorithm, prefix, digits, period, counter, alias, groups, favourite,
            code, expires, note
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
    private let favourite: Bool
    private var code: String?
    /// In Unix seconds. A HOTP code lasts until it is used.
    private var expires: Int?
    private var note: String?
    private var onPhone: Bool?

    init(_ account: Account, id: String? = nil) {
        let credential = account.credential
        let id = id ?? account.id
        let counts = credential.scheme == .hotp
        self.id = id.isEmpty ? nil : id
        issuer = account.issuer
        name = account.name
        prefix = account.labelPrefix
        type = credential.scheme.rawValue
        algorithm = credential.algorithmName
        digits = credential.digits
        period = counts ? nil : credential.period
        counter = counts ? account.counter : nil
        alias = account.details.alias.isEmpty ? nil : account.details.alias
        groups = account.details.groups
        favourite = account.details.isFavourite
    }

    /// With its code at that time.
    init(_ account: Account, at time: Int, phone: PhoneKeys?, showsNote: Bool = false) throws(Failure) {
        self.init(account)
        code = try account.code(at: time)
        expires = account.credential.scheme == .hotp ? nil : account.credential.window(at: time).upperBound
        onPhone = phone?.contains(account)
        note = showsNote ? account.details.note : nil
    }
}
