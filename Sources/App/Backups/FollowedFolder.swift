import Folders
import Formats
import PhoneSync
import Platform
import Support

/// The folder that a phone's backups arrive in, as it was when it was listed. It is only ever read.
struct FollowedFolder {
    /// A backup that the link has not seen.
    struct Arrival {
        let file: PhoneFile
        let nonce: String
        let slotIDs: Set<String>
        /// Nil for one that is known to be old, and was not opened.
        let contents: PhoneBackup.Contents?
    }

    struct Look {
        /// The newest first.
        var arrivals: [Arrival] = []
        /// Set if the phone seems to have gone on to backups that we cannot open.
        var failure: Failure?
    }

    /// Aegis keeps five, and can be told to keep thirty.
    private static let mostFiles = 64
    /// Where Ente puts its backups on iOS, inside the folder that the user chose.
    private static let enteSubfolder = "EnteAuthBackups"
    /// After this long, a file is not being written any more.
    private static let settlingMilliseconds = 3_600_000

    let path: String
    let listing: FolderListing
    private let folders: UserFolders

    init(_ path: String, _ folders: UserFolders) throws(Failure) {
        guard let listing = try folders.list(path, suffixes: PhoneFile.suffixes) else {
            throw Failure(.phoneFolderMissing, ["folder": Paths.abbreviated(path)])
        }
        self.path = path
        self.listing = listing
        self.folders = folders
    }

    var name: String { Paths.abbreviated(path) }

    /// The newest backup, and the folder that it is in. Another machine's counts only where no phone's is.
    func newestBackup() throws(Failure) -> (folder: FollowedFolder, file: PhoneFile, backup: PhoneBackup) {
        for file in candidates(ours: false) + candidates(ours: true) {
            if let backup = try backup(in: file) { return (self, file, backup) }
        }
        let inner = "\(path)/\(Self.enteSubfolder)"
        guard try folders.list(inner, suffixes: []) != nil else {
            throw Failure(.noPhoneBackup, ["folder": name])
        }
        return try FollowedFolder(inner, folders).newestBackup()
    }

    /// Reads and opens what is new. It changes nothing, so that it need not hold a lock while it waits for the folder.
    func look(with link: PhoneLink, nowMilliseconds now: Int) throws -> Look {
        var look = Look()
        var log = link.log
        var unopened: [(file: PhoneFile, backup: PhoneBackup)] = []
        var isAtTop = true
        let files = try candidates(for: link)
        files.first.map { log.notice(highest: $0) }
        for file in files {
            let isOld = log.age(of: file, nowMilliseconds: now) == .older
            // Old files are read only beside a new one, to know them again if they are put back.
            guard !isOld || !look.arrivals.isEmpty, let backup = try backup(in: file) else { continue }
            let isSeen = log.hasSeen(nonce: backup.nonce)
            let contents = isSeen || isOld ? nil : try backup.open(with: link.phoneKey)
            guard isSeen || isOld || contents != nil else {
                if isAtTop { unopened.append((file, backup)) }
                // Each try of a password takes seconds, and two failures are enough to tell.
                if link.isSlow && unopened.count > 1 { break }
                continue
            }
            isAtTop = false
            // An empty vault is ignored, since it is far more likely a fault than a phone without accounts.
            guard !isSeen, contents?.imported.accounts.isEmpty != true else { continue }
            _ = log.admit(file, nonce: backup.nonce, nowMilliseconds: now)
            look.arrivals.append(
                Arrival(file: file, nonce: backup.nonce, slotIDs: backup.slotIDs, contents: contents))
        }
        look.failure = failure(of: unopened, for: link, nowMilliseconds: now)
        return look
    }

    /// Tells a new vault or password from mere damage, by the newest files that did not open.
    private func failure(
        of unopened: [(file: PhoneFile, backup: PhoneBackup)], for link: PhoneLink, nowMilliseconds now: Int
    ) -> Failure? {
        guard let (file, backup) = unopened.first else { return nil }
        guard link.isSlow && backup.app != .aegis else {
            return backup.slotIDs.isDisjoint(with: link.slots) ? Failure(.otherVault, ["folder": name]) : nil
        }
        // A Stratum backup that is cut off looks like one under another password.
        let mayBeCutOff =
            backup.app == .stratum && unopened.count == 1 && now - file.modified < Self.settlingMilliseconds
        return mayBeCutOff ? nil : Failure(.otherPhonePassword, ["folder": name])
    }

    private func candidates(for link: PhoneLink) throws(Failure) -> [PhoneFile] {
        let ours = candidates(ours: true)
        guard !link.log.isOfMachine else { return ours }
        let phones = candidates(ours: false) {
            link.profile == nil || $0.profile == nil || $0.profile == link.profile
        }
        guard !ours.isEmpty else { return phones }
        for file in phones where try backup(in: file) != nil { return phones }
        return ours
    }

    private func candidates(ours: Bool, where isWanted: (PhoneFile) -> Bool = { _ in true }) -> [PhoneFile] {
        let files = listing.files.map { PhoneFile(name: $0, modified: $1.modified) }
        return Array(
            PhoneFile.candidates(among: files.filter { $0.isOurs == ours && isWanted($0) }).prefix(
                Self.mostFiles))
    }

    /// Reads an encrypted backup. Returns nil for any other file, or one that is half written, and throws if it is
    /// unreadable.
    private func backup(in file: PhoneFile) throws(Failure) -> PhoneBackup? {
        guard let size = listing.files[file.name]?.size, (1...Limits.backupBytes).contains(size) else {
            return nil
        }
        return try folders.read("\(path)/\(file.name)", size: size).flatMap(PhoneBackup.init(file:))
    }
}
