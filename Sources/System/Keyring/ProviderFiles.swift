import Platform
import Support

/// The files that a provider saves to. KWallet and KeePassXC acknowledge a write before they have saved it,
/// and say nothing if they then cannot, so the files are all that there is to go by.
struct ProviderFiles {
    /// Room for what a write adds, and for the file system's own needs.
    private static let margin = 64 << 10

    /// None for a provider that we do not know.
    let paths: [String]

    init(of provider: Provider) {
        func files(in folder: String, ending: String) -> [String] {
            let folder = "\(Paths.dataDirectories[0])/\(folder)"
            return Files.entries(of: folder).filter { $0.hasSuffix(ending) }.map { "\(folder)/\($0)" }
        }
        if provider.isGNOME {
            paths = files(in: "keyrings", ending: ".keyring")
        } else if provider.isKWallet {
            paths = files(in: "kwalletd", ending: ".kwl")
        } else if provider.isKeePassXC {
            paths = Array(Set(provider.arguments + Self.keePassXCDatabases)).filter {
                $0.hasSuffix(".kdbx") && $0.hasPrefix("/") && Files.exists($0)
            }
        } else {
            paths = []
        }
    }

    /// Any one of them may be the one in use, so a write is refused only if none can be saved.
    func checkRoom() throws(Failure) {
        let faults = paths.compactMap { path in
            Files.fault(toWriting: (Files.facts(of: path)?.size ?? 0) + Self.margin, at: path)
        }
        guard let path = paths.first, faults.count == paths.count else { return }
        throw Failure(
            "the disk that holds \(Paths.abbreviated(path)) is \(faults[0]), so the keyring cannot save a change",
            hint: "make it writable, or make room on it")
    }

    /// When each was last written.
    var versions: [Int?] { paths.map { Files.facts(of: $0)?.modified } }

    /// Those that its own notes name, as `LastActiveDatabase=/home/ada/a.kdbx` or in a list with commas.
    private static var keePassXCDatabases: [String] {
        let caches = [
            Files.directory(of: Paths.cache), Paths.home + "/.var/app/org.keepassxc.KeePassXC/cache",
        ]
        // Without them nothing is known, and the user is told that.
        let notes = caches.flatMap {
            (try? Files.readIfPresent($0 + "/keepassxc/keepassxc.ini", limit: Limits.configBytes)) ?? []
        }
        return String(decoding: notes, as: UTF8.self).split(separator: "\n").filter { $0.hasPrefix("Last") }
            .flatMap { $0.split { "=,\"".contains($0) } }.map { String($0).trimmed }
    }
}
