import OTP

/// An account in JSON, without its key.
struct AccountRow: Encodable {
    private let id: String?
    private let issuer: String, name: String, type: String, algorithm: String
    private let prefix: String?
    private let digits: Int
    private let period: Int?
    private let counter: UInt64?
    private let code: String?

    init(_ account: Account, id: String? = nil, code: String? = nil) {
        let (credential, id) = (account.credential, id ?? account.id)
        (self.id, self.code) = (id.isEmpty ? nil : id, code)
        (issuer, name, prefix) = (account.issuer, account.name, account.labelPrefix)
        (type, algorithm, digits) = (
            credential.scheme.rawValue, credential.algorithm.rawValue, credential.digits
        )
        (period, counter) = credential.scheme == .hotp ? (nil, account.counter) : (credential.period, nil)
    }
}
