import Accounts
import Glibc
import Platform
import Support

/// Remembers which codes have been taken, since a site accepts each only once. A mark is an empty file
/// named after the time when the code expires and its account's fingerprint.
package struct TakenMarks {
    private let folder: String

    package init(folder: String = Paths.runtime + "/taken") { self.folder = folder }

    /// Marks the account's code at `time`, and says whether it was unmarked. Of two processes, one hears yes.
    @discardableResult
    package func mark(_ account: Account, at time: Int, now: Int) throws(Failure) -> Bool {
        try Files.makeDirectory(folder)
        for name in Files.entries(of: folder) where Int(name.prefix { $0 != "-" }) ?? 0 < now {
            try Files.remove("\(folder)/\(name)")
        }
        let credential = account.credential
        let path = "\(folder)/\(credential.window(at: time).upperBound)-\(credential.fingerprint)"
        let created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        if created < 0 && errno == EEXIST { return false }
        _ = try Descriptor(created, to: "create \(path.printable)")
        return true
    }
}
