import Platform
import Support

struct KeePassXC: Quirks {
    private static var flatpak: String { Paths.home + "/.var/app/org.keepassxc.KeePassXC" }

    static var isSetUp: Bool {
        [Paths.configHome, flatpak + "/config"].contains {
            KeyFile($0 + "/keepassxc/keepassxc.ini")["FdoSecrets", "Enabled"] == "true"
        }
    }

    /// The arguments that it was started with.
    let arguments: [String]
    let purgeAdvice: Message? =
        "KeePassXC keeps the old entries, with their keys and history, until you empty its Recycle Bin"

    /// The databases that its arguments or its own state files name.
    var files: [String] {
        let noted = [
            Paths.cacheHome, Paths.stateHome, Self.flatpak + "/cache", Self.flatpak + "/.local/state",
        ].flatMap { folder in
            let notes = KeyFile(folder + "/keepassxc/keepassxc.ini")
            return ["LastActiveDatabase", "LastDatabases", "LastOpenedDatabases"].compactMap {
                notes["General", $0]
            }
        }
        let named = arguments + noted.flatMap { $0.split { ",\"".contains($0) } }.map(\.trimmed)
        return Set(named).filter { $0.hasSuffix(".kdbx") && $0.hasPrefix("/") && Files.exists($0) }.sorted()
    }

    func mayHideOurItems(in collection: String, whileOthersHaveNone: Bool) -> Bool { whileOthersHaveNone }
}
