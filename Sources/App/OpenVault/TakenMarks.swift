import Glibc
import Platform
import Support

/// Remembers which codes have been taken, since a site accepts each only once. A mark is an empty file
/// named after the time when the code expires and its account's fingerprint.
package struct TakenMarks {
    private let folder: String

    package init(_ locations: Locations) { folder = locations.takenCodes }

    /// Marks a code as taken, and returns whether it was unmarked. If two processes race, only one is told true.
    func mark(_ fingerprint: UInt64, until expiry: Int, now: Int) throws(Failure) -> Bool {
        try Files.makeDirectory(folder)
        for name in Files.entries(of: folder) where Int(name.prefix { $0 != "-" }) ?? 0 < now {
            try Files.remove("\(folder)/\(name)")
        }
        let path = "\(folder)/\(expiry)-\(fingerprint)"
        let created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        if created < 0 && errno == EEXIST { return false }
        _ = try Descriptor(created, or: .cannotCreate, path: path)
        return true
    }
}
