import CLinux
import Glibc
import Platform

/// A mounted file system. Reading the table touches none of them.
struct Mount {
    private static let networkTypes: Set<String> = [
        "cifs", "smb3", "nfs", "nfs4", "ceph", "afs", "9p", "virtiofs", "vboxsf", "davfs", "fuse.gvfsd-fuse",
        "fuse.kio-fuse",
        "fuse.sshfs", "fuse.rclone", "fuse.s3fs", "fuse.onedriver", "fuse.google-drive-ocamlfuse",
        "fuse.glusterfs",
    ]

    let source: String
    let folder: String
    let type: String

    /// In the order in which they were mounted.
    static var all: [Mount] {
        guard let table = setmntent("/proc/self/mounts", "re") else { return [] }
        defer { endmntent(table) }
        var mounts: [Mount] = []
        while let entry = getmntent(table)?.pointee {
            mounts.append(
                Mount(
                    source: String(cString: entry.mnt_fsname), folder: String(cString: entry.mnt_dir),
                    type: String(cString: entry.mnt_type)))
        }
        return mounts
    }

    /// The one that a path is on. A later mount hides the earlier ones under it.
    static func of(_ path: String) -> Mount? {
        let resolved = Paths.resolved(path)
        return all.last { resolved.isInside($0.folder) }
    }

    var isNetwork: Bool { Self.networkTypes.contains(type) || source.hasPrefix("https://") }

    /// Whether inotify hears of every change. It knows nothing of what a server or a FUSE program does by itself.
    var signalsChanges: Bool { !isNetwork && type != "fuse" && !type.hasPrefix("fuse.") }

    /// The physical disks under it, through any partitions, encryption and volumes. None if that is not known.
    var disks: Set<String> {
        guard source.hasPrefix("/dev/") else { return [] }
        return Self.disks(under: Files.name(of: Paths.resolved(source)))
    }

    private static func disks(under device: String) -> Set<String> {
        let folder = Paths.resolved("/sys/class/block/\(device)")
        let lower = Files.entries(of: folder + "/slaves")
        guard lower.isEmpty else { return Set(lower.flatMap(disks)) }
        let disk = Files.exists(folder + "/partition") ? Files.directory(of: folder) : folder
        // A loop device or a RAM disk has no hardware behind it.
        return Files.exists(disk + "/device") ? [Files.name(of: disk)] : []
    }
}

extension String {
    /// Whether this path is the folder, or lies in it.
    package func isInside(_ folder: String) -> Bool { folder == "/" || (self + "/").hasPrefix(folder + "/") }
}
