import Glibc
import Support

extension Files {
    /// Runs `work` with `$TMPDIR` in the user's own runtime folder, and empties that afterwards. Picture loaders copy
    /// what they decode there, and a picture may show a key.
    package static func withOwnTemporaryFolder<Value>(_ work: () throws -> Value) throws -> Value {
        let folder = "\(Locations().runtime)/temporary-\(getpid())"
        setenv("TMPDIR", folder, 1)
        // Without the folder, only a loader that needs it fails.
        try? makeDirectory(folder)
        defer {
            for name in entries(of: folder) { unlink("\(folder)/\(name)") }
            rmdir(folder)
        }
        return try work()
    }
}
