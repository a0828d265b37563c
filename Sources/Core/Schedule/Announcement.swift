import Config
import Crypto
import Gets
import OTP
import Support

/// A GET without its account's key: what a popup needs, and may keep after the keyring has locked.
package struct Sighting: Equatable, Sendable {
    /// Stands for this account at this instant, and reveals neither.
    package let mark: UInt64
    package let accountID: String
    /// What a click puts in the collection.
    package let entry: Catch
    package let issuer: String
    package let name: String
    package let time: Int
    package let expiry: Int
    package let code: String
    package let kind: Kind
    fileprivate let rank: Get.Rank

    init(_ get: Get) {
        let digest = [get.account.credential.salt, UInt64(get.time)].withUnsafeBytes(
            Algorithm.sha256.digest)
        mark = digest.leadingWord
        accountID = get.account.id
        entry = Catch(get)
        issuer = get.account.issuer
        name = get.account.fullName
        time = get.time
        expiry = get.expiry
        code = get.code
        kind = get.kind
        rank = get.rank
    }

    var accountTitle: String { Account.title(issuer: issuer, name: name) }
}

/// Something to tell the user, before it is put into words.
package enum Announcement: Equatable, Sendable {
    case headsUp(Sighting)
    case get(Sighting)
    /// The GETs of one instant beyond the rarest few, of which `last` expires last.
    case more(count: Int, last: Sighting)
    /// Ultra-rare GETs that passed during sleep, of which `rarest` are named.
    case away(count: Int, rarest: [Sighting])
    case brokenConfig(cause: String, hasPrevious: Bool)

    /// How many GETs one instant, or one sleep, may name.
    static let mostNamed = 3
    static let brokenConfigID: UInt64 = 0

    /// Announcements with the same id take each other's place on the screen.
    var id: UInt64 {
        switch self {
        case .headsUp(let sighting), .get(let sighting), .more(_, let sighting): sighting.mark
        // Each absence has a popup of its own, so that none takes the place of an unread one.
        case .away(_, let rarest): (rarest.first?.mark ?? 0) ^ 1
        case .brokenConfig: Self.brokenConfigID
        }
    }

    var comesFromHorizon: Bool {
        switch self {
        case .get, .headsUp: true
        case .more, .away, .brokenConfig: false
        }
    }

    var sighting: Sighting? {
        switch self {
        case .headsUp(let sighting), .get(let sighting), .more(_, let sighting): sighting
        case .away, .brokenConfig: nil
        }
    }

    /// Whether it may appear at `time`.
    func isTimely(at time: Int) -> Bool {
        if case .headsUp(let sighting) = self { return time < sighting.time }
        return sighting.map { ($0.time..<$0.expiry).contains(time) } ?? true
    }

    /// Whether it may stay on the screen. A heads-up stays for its GET to replace.
    func mayStay(at time: Int) -> Bool {
        if case .headsUp(let sighting) = self {
            return (sighting.time - Notify.longestHeadsUp..<sighting.expiry).contains(time)
        }
        return isTimely(at: time)
    }
}

extension [Sighting] {
    var rarestFirst: [Sighting] { sorted { $0.rank < $1.rank } }
}
