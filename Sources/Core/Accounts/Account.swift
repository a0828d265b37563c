import Names
import Support

/// A credential, and what its owner calls it.
package struct Account: Hashable, Sendable {
    /// An otpauth parameter that we do not know. It is kept for other apps.
    package struct Parameter: Hashable, Sendable {
        package let name: String
        package let value: String

        package init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    /// The keyring item's `id`; empty until the account is stored.
    package var id: String = ""
    /// The sparse number that places it in lists; without one it comes last.
    package var order: Int?
    package var credential: Credential
    /// The counter of a HOTP account's next code.
    package var counter: UInt64
    package var issuer: String
    package var name: String
    /// What stood before the label's colon when that was not the issuer, such as a Microsoft tenant.
    package var labelPrefix: String?
    package var details: Details = Details()
    package var otherParameters: [Parameter] = []

    package init(credential: Credential, issuer: String = "", name: String = "", counter: UInt64 = 0) {
        self.credential = credential
        self.issuer = issuer.trimmed
        self.name = name.trimmed
        self.counter = credential.scheme == .hotp ? counter : 0
    }

    /// Takes the names from a label such as "Acme:ada". A given `issuer` wins over the label's.
    package init(credential: Credential, label: String, issuer: String?, counter: UInt64 = 0) {
        let label = label.trimmed.unicodeScalars
        let issuer = issuer?.trimmed ?? ""
        let known = (issuer + ":").unicodeScalars
        let colon =
            !issuer.isEmpty && label.starts(with: known)
            ? label.index(label.startIndex, offsetBy: known.count - 1) : label.firstIndex(of: ":")
        let prefix = colon.map { String(label[..<$0]).trimmed } ?? ""
        let name = colon.map { String(label[$0...].dropFirst()) } ?? String(label)
        self.init(
            credential: credential, issuer: issuer.isEmpty ? prefix : issuer, name: name, counter: counter)
        if !prefix.isEmpty && prefix != self.issuer { labelPrefix = prefix }
    }

    /// Changes the issuer and the name, unless nil. A new issuer drops the label prefix.
    package mutating func rename(issuer: String?, name: String?) {
        if let issuer, issuer.trimmed != self.issuer {
            self.issuer = issuer.trimmed
            labelPrefix = nil
        }
        self.name = name?.trimmed ?? self.name
    }

    package var fullName: String { info.fullName }
    package var title: String { info.title }

    /// The bytes that count towards `Limits.accountBytes`. The details that we add ourselves do not count, so
    /// that storing it never takes it past the limit.
    package var size: Int {
        let allowance = 1 << 10
        var written = details
        written.added = nil
        written.history = History()
        written.uuid = String(details.uuid.dropFirst(allowance))
        written.followedFrom = String(details.followedFrom.dropFirst(allowance))
        let texts =
            [issuer, fullName] + (otherParameters + written.parameters).flatMap { [$0.name, $0.value] }
        return texts.reduce(credential.key.count) { $0 + $1.utf8.count + 1 }
    }

    /// The code at `time`, or a HOTP account's at its counter.
    package func code(at time: Int) throws(Failure) -> String {
        try credential.code(step: credential.scheme == .hotp ? counter : credential.step(at: time))
    }
}

extension Account: Findable {
    package var info: AccountInfo {
        var info = AccountInfo(
            id: id, issuer: issuer, name: name, labelPrefix: labelPrefix ?? "", format: credential)
        info.counter = counter
        info.alias = details.alias
        info.groups = details.groups
        info.sites = details.sites
        info.suggestedSites = details.suggestedSites
        info.isFavourite = details.isFavourite
        info.hasNote = !details.note.isEmpty
        info.hasEarlierNotes = !details.history.earlierNotes.isEmpty
        info.isDisputed = details.history.disputedKey != nil
        info.removalReason = details.history.removalReason
        info.removalTime = details.history.removalReason.map { _ in details.history[.state] }
        info.icon = details.icon?.hex
        info.added = details.added
        return info
    }
}
