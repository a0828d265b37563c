import CGLib

enum Folder {
    /// Sorted, and none for a folder that is not there.
    static func entries(of path: String) -> [String] {
        guard let folder = g_dir_open(path, 0, nil) else { return [] }
        defer { g_dir_close(folder) }
        var names: [String] = []
        while let name = g_dir_read_name(folder) { names.append(String(cString: name)) }
        return names.sorted()
    }
}
