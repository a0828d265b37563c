import Support

/// Why an account is among the removed.
package enum RemovalReason: String, Codable, Sendable {
    case user, phone
    /// It is an earlier key of an account that has another now.
    case replaced
    /// It is the phone's key for an account that uses another, and the user has yet to choose.
    case disputed
    /// Only backups from before the last one had it.
    case backup

    package var explanation: Message {
        switch self {
        case .user: "Removed by you"
        case .phone: "Deleted on your phone"
        case .replaced: "A key that is no longer in use"
        case .disputed: "Your phone’s key for an account that uses another"
        case .backup: "Found in an older backup"
        }
    }

    /// Whether it is only a spare key of another account, and no account of its own.
    package var isSpareKey: Bool { self == .replaced || self == .disputed }
}
