import CGLib
import Platform

/// The application icons of the installed icon themes, found without a toolkit.
package struct IconThemes: Sendable {
    /// The preferred theme's first; within a theme, the largest icons first.
    private let folders: [String]

    /// Every theme is searched, because GNOME keeps its choice in dconf, which the daemon leaves alone.
    package init(preferring preferred: String? = configured, roots: [String] = standardRoots) {
        let installed = Set(roots.flatMap(Files.entries)).sorted()
        let leading = [preferred, "hicolor"].compactMap { $0 }
        folders = (leading + installed.filter { !leading.contains($0) }).flatMap { theme in
            let homes = roots.map { "\($0)/\(theme)" }.filter(Files.exists)
            let index = homes.lazy.compactMap { KeyFile(path: $0 + "/index.theme") }.first
            return (index.map(Self.applicationFolders) ?? [])
                .flatMap { folder in homes.map { "\($0)/\(folder)" } }.filter(Files.exists)
        }
    }

    package static var standardRoots: [String] {
        [Paths.home + "/.icons"] + Paths.dataDirectories.map { $0 + "/icons" }
    }

    /// The theme that GTK's or KDE's settings files name.
    package static var configured: String? {
        let home = String(cString: g_get_user_config_dir())
        let settings = [
            ("gtk-4.0/settings.ini", "Settings", "gtk-icon-theme-name"),
            ("gtk-3.0/settings.ini", "Settings", "gtk-icon-theme-name"), ("kdeglobals", "Icons", "Theme"),
        ]
        return settings.lazy.compactMap { KeyFile(path: "\(home)/\($0)")?[$1, $2] }.first
    }

    func file(named names: [String]) -> String? {
        for folder in folders {
            let candidates = names.flatMap { ["\(folder)/\($0).svg", "\(folder)/\($0).png"] }
            if let found = candidates.first(where: Files.exists) { return found }
        }
        return nil
    }

    private static func applicationFolders(in index: KeyFile) -> [String] {
        let folders = index["Icon Theme", "Directories"]?.split(separator: ",").map(String.init) ?? []
        return folders.filter { index[$0, "Context"] == "Applications" }
            .map { (name: $0, size: index[$0, "MaxSize"] ?? index[$0, "Size"] ?? "") }
            .sorted { Int($0.size) ?? 0 > Int($1.size) ?? 0 }.map(\.name)
    }
}

/// Owns a `GKeyFile`. Other programs' settings are only hints, so one that cannot be read counts as absent.
private final class KeyFile {
    private let handle = g_key_file_new()

    init?(path: String) {
        guard g_key_file_load_from_file(handle, path, GKeyFileFlags(rawValue: 0), nil) != 0 else {
            return nil
        }
    }

    deinit { g_key_file_unref(handle) }

    subscript(group: String, key: String) -> String? {
        String(taking: g_key_file_get_string(handle, group, key, nil))
    }
}
