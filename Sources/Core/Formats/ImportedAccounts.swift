import Accounts
import Support

/// What a file, a picture or a piece of text holds: each of its entries is an account or is skipped.
package struct ImportedAccounts: Equatable, Sendable {
    package struct Skipped: Equatable, Sendable {
        /// Where the entry stands, such as "line 2" or "entry 8 (Acme)". It is printable.
        package internal(set) var location: Message
        package let failure: Failure
        /// Whether skipping it loses an account. It is false for a heading, or an account in the other app's trash.
        package internal(set) var isLoss: Bool = true
        /// The account, if all that it lacks is a PIN.
        package internal(set) var lackingPIN: Account?

    }

    /// The accounts in the source's order, repeats included. None has an `order`, and only those from our
    /// backups have an id.
    package internal(set) var accounts: [Account]
    /// The pictures of the accounts' icons.
    package internal(set) var pictures: IconPictures = [:]
    package internal(set) var leftBehind: LeftBehind = LeftBehind()
    package internal(set) var skipped: [Skipped] = []
    /// Warnings about accounts that were imported but may give wrong codes.
    package internal(set) var warnings: [Message] = []
    /// The collection in our own vaults, as `StoredCatches` writes it.
    package internal(set) var savedCatches: [String] = []
    /// Whether anyone who finds the source can read its keys.
    package internal(set) var isPlainText: Bool = true
    /// The notes and icons that were left behind, by the fingerprints of their accounts.
    var unreadFields: [UInt64: Set<Field>] = [:]
    var transferParts: Set<TransferPart> = []

    package init(_ accounts: [Account] = []) {
        self.accounts = accounts.filter { !$0.credential.lacksPIN }
        skipped = accounts.filter(\.credential.lacksPIN).map { Skipped(lackingPIN: $0, at: .name($0.title)) }
    }

    /// A warning for each incomplete Google Authenticator transfer, which names the missing parts.
    package var transferGaps: [Message] { TransferPart.gaps(in: transferParts) }

    /// Whether every account that the other app has is here.
    package var isComplete: Bool { transferGaps.isEmpty && !skipped.contains(where: \.isLoss) }

    /// The Yandex and mOTP accounts whose source does not hold their PIN. They are skipped until given one.
    package var lackingPINs: [Account] { skipped.compactMap(\.lackingPIN) }

    package mutating func rename(issuer: String?, name: String?) {
        for index in accounts.indices { accounts[index].rename(issuer: issuer, name: name) }
    }

    package mutating func leaveOut(where isUnwanted: (Account) -> Bool) {
        accounts.removeAll(where: isUnwanted)
    }

    package mutating func give(pin: String, to account: Account) throws(Failure) {
        var whole = account
        whole.credential = try account.credential.with(pin: pin)
        accounts.append(whole)
        skipped.removeAll { $0.lackingPIN == account }
    }

    /// Adds another source's results. The parts of a transfer complete each other across sources.
    package mutating func append(_ other: ImportedAccounts, from source: String? = nil) {
        accounts += other.accounts
        pictures.merge(other.pictures) { first, _ in first }
        leftBehind.add(other.leftBehind)
        let place = source.map { Message.name($0.printable) }
        for var entry in other.skipped {
            entry.location = entry.location.at(place)
            skipped.append(entry)
        }
        savedCatches += other.savedCatches
        warnings += other.warnings.map { $0.at(place) }
        transferParts.formUnion(other.transferParts)
    }
}

extension ImportedAccounts.Skipped {
    init(lackingPIN account: Account, at place: Message) {
        self.init(location: place, failure: Failure(.missingPIN), lackingPIN: account)
    }
}
