/// Tells a new vault from an old one that was put back or arrived late. A vault holds no time or revision, so
/// this goes by its file's name and time.
package struct PhoneFileLog: Codable, Equatable, Sendable {
    package enum Age: Sendable {
        case newer, older
        /// Its name and its time disagree, or it may be only a part of the vault.
        case doubtful
    }

    private static let mostNonces = 500

    private var nonces: [String] = []
    // The time, the name's time and the number of the last file that was known to be the newest.
    private var lastModified = 0
    private var lastStamp = 0
    private var lastNumber: Int?

    package init() {}

    /// When the phone wrote the newest backup. Its file's time is the more exact, unless a copy has lost it.
    package var lastBackupTime: Int? {
        guard lastModified > 0 else { return nil }
        return lastStamp > 0 && abs(lastStamp - lastModified / 1000) > PhoneFile.zoneSpread
            ? lastStamp : lastModified / 1000
    }

    /// Whether the folder is known to have another machine's backups, and no phone's.
    package var isOfMachine: Bool { lastNumber != nil }

    /// Starts the count anew if the highest number in the folder is no higher than the last, and yet is later. The
    /// other machine has then lost its count together with its backups.
    package mutating func notice(highest file: PhoneFile) {
        guard let number = file.number, let last = lastNumber, number <= last, file.stamp ?? 0 > lastStamp
        else { return }
        lastNumber = number - 1
    }

    package func hasSeen(nonce: String) -> Bool { nonces.contains(nonce) }

    /// Lets the newest vault be admitted once more.
    package mutating func forget(nonce: String) {
        guard hasSeen(nonce: nonce) else { return }
        nonces.removeAll { $0 == nonce }
        lastNumber? -= 1
    }

    /// Notes a vault, and compares it with all before it.
    package mutating func admit(_ file: PhoneFile, nonce: String, nowMilliseconds: Int) -> Age {
        guard !hasSeen(nonce: nonce) else { return .older }
        nonces = nonces.suffix(Self.mostNonces - 1) + [nonce]
        let age = age(of: file, nowMilliseconds: nowMilliseconds)
        guard age == .newer else { return age }
        guard !file.mayBePartial else { return .doubtful }
        lastModified = min(file.modified, nowMilliseconds)
        lastStamp = file.stamp ?? 0
        lastNumber = file.number
        return .newer
    }

    /// Compares a file with the newest so far. Future times are ignored, or one wrong clock would block later files.
    package func age(of file: PhoneFile, nowMilliseconds: Int) -> Age {
        if let number = file.number { return number > lastNumber ?? 0 ? .newer : .older }
        let future = nowMilliseconds / 1000 + PhoneFile.zoneSpread
        let isLaterByTime = file.modified >= lastModified || lastModified > nowMilliseconds
        guard let stamp = file.stamp else { return isLaterByTime ? .newer : .older }
        guard stamp <= future else { return .doubtful }
        let lead = stamp - (lastStamp <= future ? lastStamp : 0)
        if abs(lead) > PhoneFile.zoneSpread { return lead > 0 ? .newer : .older }
        guard isLaterByTime == (lead >= 0) else { return .doubtful }
        return isLaterByTime ? .newer : .older
    }
}
