import Glibc
import Platform
import Support

/// Whether what is put into a folder outlives this disk.
package enum FolderPlace: String, Codable, Sendable {
    case thisDisk, synced, otherDisk, network

    /// What Syncthing, Dropbox, Resilio, MEGA, Nextcloud and ownCloud leave at the top of a folder that they sync.
    private static let syncMarks = [
        ".stfolder", ".dropbox.cache", ".sync/ID", ".megaignore", ".nextcloudsync.log", ".owncloudsync.log",
    ]

    init(of folder: String) {
        let mount = Mount.of(folder)
        let ownDisks = Mount.of(Paths.dataHome)?.disks ?? []
        if mount?.isNetwork == true {
            self = .network
        } else if let disks = mount?.disks, !disks.isEmpty, disks.isDisjoint(with: ownDisks),
            mount?.folder != "/"
        {
            self = .otherDisk
        } else {
            self = Paths.resolved(folder).withParents.contains(where: Self.isSyncRoot) ? .synced : .thisDisk
        }
    }

    package var leavesDisk: Bool { self != .thisDisk }

    package var explanation: Message {
        switch self {
        case .thisDisk: "Not known to be synced. If this disk dies, the backups die with it."
        case .synced: "Synced to somewhere else"
        case .otherDisk: "On another disk"
        case .network: "On another computer"
        }
    }

    private static func isSyncRoot(_ folder: String) -> Bool {
        let hasJournal = Files.entries(of: folder).contains { name in
            [".sync_", "._sync_"].contains(where: name.hasPrefix) && name.hasSuffix(".db")
        }
        return hasJournal || syncMarks.contains { Files.exists("\(folder)/\($0)") }
    }
}

/// A folder to offer for backups.
package struct FolderSuggestion: Codable, Equatable, Sendable {
    /// The folders that sync programs make by default, for those that leave no mark in them.
    private static let syncNames = [
        "Nextcloud", "ownCloud", "Dropbox", "OneDrive", "Seafile", "pCloudDrive", "Sync",
    ]
    private static let driveFolders = ["/media", "/run/media", "/mnt"]
    private static let phoneFiles = ["aegis-backup", "ente-auth-"]

    package let folder: String
    package let place: FolderPlace

    package init(folder: String, place: FolderPlace) {
        self.folder = folder
        self.place = place
    }

    package static var lastResort: FolderSuggestion {
        FolderSuggestion(folder: Paths.home + "/Backups/checkem", place: .thisDisk)
    }

    /// Prefers a synced folder to a drive, which may be unplugged or, being a share, hang.
    static func best(outside phoneFolders: [String]) -> FolderSuggestion {
        let mounts = Mount.all.map(\.folder)
        let inHome = Files.entries(of: Paths.home).filter { !$0.hasPrefix(".") }.map { "\(Paths.home)/\($0)" }
        let abovePhones = phoneFolders.flatMap(\.withParents).filter {
            $0.isInside(Paths.home) && $0 != Paths.home
        }
        let drives = mounts.filter { mount in
            (driveFolders + [Paths.home]).contains { mount.isInside($0) && mount != Paths.home }
        }
        let shares = Files.entries(of: Paths.runtimeHome + "/gvfs").filter { !$0.hasPrefix("mtp:") }.map {
            "\(Paths.runtimeHome)/gvfs/\($0)"
        }
        func suggestion(in root: String) -> FolderSuggestion? {
            let isPhones =
                phoneFolders.contains { Paths.resolved(root).isInside(Paths.resolved($0)) }
                || Files.entries(of: root).contains {
                    phoneFiles.contains(where: $0.hasPrefix) || $0.hasSuffix(".stratum")
                }
            guard !isPhones, Files.isDirectory(root), access(root, W_OK) == 0 else { return nil }
            return FolderSuggestion(folder: root + "/checkem", place: FolderPlace(of: root))
        }
        let roots = abovePhones + inHome.filter { !mounts.contains($0) } + drives + shares
        let unmarked = syncNames.map { "\(Paths.home)/\($0)" }
        return roots.lazy.compactMap(suggestion).first(where: \.place.leavesDisk)
            ?? unmarked.lazy.compactMap(suggestion).first ?? lastResort
    }
}

extension String {
    /// This folder, and each one above it.
    fileprivate var withParents: [String] {
        Array(sequence(first: self) { $0 == "/" ? nil : Files.directory(of: $0) })
    }
}
