import OTP

/// An account in JSON, without its key.
struct AccountJSON: Encodable {
    private let id: String?
    private let issuer: String, name: String, type: String, algorithm: String
    private let prefix: String?
    private let digits: Int
    private let period: Int?
    private let counter: UInt64?
    private let code: String?

    init(_ account: Account, id: String? = nil, code: String? = nil) {
        let credential = account.credential
        let id = id ?? account.id
        self.id = id.isEmpty ? nil : id
        self.code = code
        issuer = account.issuer
        name = account.name
        prefix = account.labelPrefix
        type = credential.scheme.rawValue
        algorithm = credential.algorithm.rawValue
        digits = credential.digits
        (period, counter) = credential.scheme == .hotp ? (nil, account.counter) : (credential.period, nil)
    }
}
